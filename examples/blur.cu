// nvcc compiles this file without a warning. Each of its three launches is wrong.
constexpr int TILE = 64;

__global__ void blur(const float *in, float *out, int width, int height)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x + 1 < width && y < height)
        out[y * width + x] = (in[y * width + x] + in[y * width + x + 1]) / 2;
}

__global__ void brighten(float *pixels, int count)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        pixels[i] *= 1.1f;
}

__global__ void histogram(const unsigned short *levels, int count, int *totals, int bins)
{
    extern __shared__ int partial[];
    for (int bin = threadIdx.x; bin < bins; bin += blockDim.x)
        partial[bin] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        atomicAdd(&partial[levels[i] % bins], 1);
    __syncthreads();
    for (int bin = threadIdx.x; bin < bins; bin += blockDim.x)
        atomicAdd(&totals[bin], partial[bin]);
}

void process(const float *in, float *out, const unsigned short *levels, int *totals)
{
    const int width = 1366, height = 768, bins = 1 << 14;

    const dim3 block(TILE, TILE);
    const dim3 grid((width + TILE - 1) / TILE, (height + TILE - 1) / TILE);
    blur<<<grid, block>>>(in, out, width, height);

    const int count = width * height;
    brighten<<<count / 1024, 1024>>>(out, count);

    histogram<<<128, 256, bins * sizeof(int)>>>(levels, count, totals, bins);
}
