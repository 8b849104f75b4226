__global__ void scale(float *data, int count)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        data[i] *= 2;
}

#define START(count) scale<<<256, (count + 255) / 256>>>(data, count)

static void either_way(int first, int second, float *data, int count)
{
    scale<<<first, second>>>(data, count); // no fix: right for one caller
}

void run(float *data, int count)
{
    const int threads = 256, blocks = (count + threads - 1) / threads;
    scale<<<threads, blocks, 0, 0>>>(data, count);
    scale<<<128 /* first */,
            (count + 127) / 128>>>(data, count);
    START(count); // no fix: in a macro's body
    either_way(threads, blocks, data, count);
    either_way(blocks, threads, data, count);
}
