#include <cmath>

__global__ void scale(float *data, int count)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        data[i] *= 2;
}

__global__ void scale_all(float *data) { data[blockIdx.x * blockDim.x + threadIdx.x] *= 2; }

#define BLOCKS(count) ((count) / 256)

void run(float *data, int count, int rows, dim3 block)
{
    scale<<<count / 256, 256>>>(data, count);
    scale<<<(count + rows)/block.x, block.x>>>(data, count + rows);
    const int blocks = std::ceil(count * rows / (2 * 64));
    scale<<<blocks, 128>>>(data, count * rows);
    scale<<<BLOCKS(count), 256>>>(data, count); // no fix: in a macro's body
    scale<<<count >> 8, 256>>>(data, count); // no fix: not a division
}

void shares_its_grid(float *data, int count)
{
    const int blocks = count / 256;
    scale<<<blocks, 256>>>(data, count); // no fix: the next kernel would overrun
    scale_all<<<blocks, 256>>>(data);
}
