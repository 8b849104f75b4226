#include "heat.h"

#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <utility>

struct Results {
    float total;
    int counts[BANDS];
};

int main(int argc, char **argv)
{
    if (argc != 3) {
        std::fprintf(stderr, "usage: heat WIDTH HEIGHT\n");
        return 2;
    }
    const int width = std::atoi(argv[1]), height = std::atoi(argv[2]);
    const int cells = width * height;

    float *plate = new_plate(cells, 20), *next = new_plate(cells, 20);
    heat_spot(plate, height / 2 * width + width / 2, 900);
    for (int step = 0; step < 1000; step++) {
        diffuse(plate, next, width, height);
        std::swap(plate, next);
    }

    Results *results;
    float *readings;
    cudaMallocManaged(&results, sizeof *results);
    cudaMallocManaged(&readings, height * SENSORS_PER_ROW * sizeof(float));
    *results = {};
    sum_heat(plate, cells, &results->total);
    count_bands(plate, cells, results->counts);
    read_sensors(plate, width, height, readings);
    cudaDeviceSynchronize();

    std::printf("mean: %.2f degrees\n", results->total / cells);
    std::printf("first sensor: %.2f degrees\n", readings[0]);
    for (int band = 0; band < BANDS; band++)
        if (results->counts[band] > 0)
            std::printf("from %d degrees: %d cells\n", 10 * band, results->counts[band]);
}
