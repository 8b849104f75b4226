__global__ void clear(float *data) { data[blockIdx.x * 256 + threadIdx.y * 32 + threadIdx.x] = 0; }

#define TILE (32, 8)

static dim3 tile() { return(32, 8); }

void run(float *data, int rows)
{
    dim3 block = ( /* wide (x) */ 32, 8 );
    clear<<<(min(rows, 64), 1), block>>>(data);
    clear<<<64, (32,
                 8)>>>(data);
    clear<<<64, tile()>>>(data);
    clear<<<64, TILE>>>(data); // no fix: in a macro's body
    clear<<<64, (1, 1, 8, 32)>>>(data); // no fix: too many for a dim3
}
