#include "heat.h"

__global__ void fill(float *plate, int cells, float degrees)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= cells)
        plate[i] = degrees;
}

float *new_plate(int cells, float degrees)
{
    float *plate;
    cudaMalloc(&plate, cells * sizeof(float));
    fill<<<(cells + THREADS - 1) / THREADS, THREADS>>>(plate, cells, degrees);
    return plate;
}

void heat_spot(float *plate, int cell, float degrees)
{
    cudaMemcpy(plate + cell, &degrees, sizeof(float), cudaMemcpyHostToDevice);
}
