cmake_minimum_required(VERSION 3.20)
set(CMAKE_CUDA_ARCHITECTURES 80 90)
project(heat LANGUAGES CXX CUDA)

add_executable(heat src/main.cpp src/plate.cu src/diffuse.cu src/measure.cu)
target_include_directories(heat PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
