// Heat spreads over a metal plate. The faults in this program are there for the tutorial.
#pragma once

constexpr int THREADS = 256;
constexpr int TILE = 16;
constexpr int BANDS = 100;
constexpr int SENSORS_PER_ROW = 40;

float *new_plate(int cells, float degrees);
void heat_spot(float *plate, int cell, float degrees);
void diffuse(const float *plate, float *next, int width, int height);
void sum_heat(const float *plate, int cells, float *total);
void count_bands(const float *plate, int cells, int *counts);
void read_sensors(const float *plate, int width, int height, float *readings);
