#include "heat.h"

__global__ void add_up(const float *plate, int cells, float *total)
{
    __shared__ float part[THREADS];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    part[threadIdx.x] = i < cells ? plate[i] : 0;
    __syncthreads();
    for (int reach = THREADS / 2; reach > 0; reach /= 2) {
        if (threadIdx.x < reach)
            part[threadIdx.x] += part[threadIdx.x + reach];
    }
    if (threadIdx.x == 0)
        atomicAdd(total, part[0]);
}

void sum_heat(const float *plate, int cells, float *total)
{
    add_up<<<(cells + THREADS - 1) / THREADS, THREADS>>>(plate, cells, total);
}

// Counts the cells in each band of ten degrees.
__global__ void histogram(const float *plate, int cells, int *counts)
{
    extern __shared__ int partial[];
    if (threadIdx.x < BANDS)
        partial[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < cells; i += gridDim.x * blockDim.x)
        atomicAdd(&partial[min(int(plate[i] / 10), BANDS - 1)], 1);
    __syncthreads();
    if (threadIdx.x < BANDS)
        atomicAdd(&counts[threadIdx.x], partial[threadIdx.x]);
}

void count_bands(const float *plate, int cells, int *counts)
{
    histogram<<<512, THREADS, BANDS>>>(plate, cells, counts);
}

__global__ void sample(const float *plate, int width, float *readings)
{
    const int row = blockIdx.x, x = threadIdx.x * width / blockDim.x;
    readings[row * blockDim.x + threadIdx.x] = plate[row * width + x];
}

void read_sensors(const float *plate, int width, int height, float *readings)
{
    sample<<<height, SENSORS_PER_ROW>>>(plate, width, readings);
}
