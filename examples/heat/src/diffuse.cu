#include "heat.h"

// Each cell becomes the mean of itself and its four neighbours. No heat leaves over the edges.
__global__ void relax(const float *plate, float *next, int width, int height)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    const int left = max(x - 1, 0), right = min(x + 1, width - 1);
    const int up = max(y - 1, 0), down = min(y + 1, height - 1);
    next[y * width + x] = (plate[y * width + x] + plate[y * width + left] +
                           plate[y * width + right] + plate[up * width + x] +
                           plate[down * width + x]) / 5;
}

void diffuse(const float *plate, float *next, int width, int height)
{
    const dim3 block(TILE, TILE);
    const dim3 grid((width + TILE - 1) / TILE, (height + TILE - 1) / TILE);
    relax<<<grid, block>>>(plate, next, width, height);
}
