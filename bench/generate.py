"""CUDA sources of any size. None tests __CUDA_ARCH__."""

from pathlib import Path

FILL = "__global__ void fill(float *out) { out[blockIdx.x * 128 + threadIdx.x] = 0; }\n"


def kernel(name: str, seed: int) -> str:
    return f"""
template <int BLOCK> __global__ void {name}(const float *in, float *out, int count)
{{
    __shared__ float partial[BLOCK];
    float sum = 0;
    for (int i = blockIdx.x * BLOCK + threadIdx.x; i < count; i += gridDim.x * BLOCK)
        sum += in[i] * {seed + 2};
    partial[threadIdx.x] = sum;
    for (int step = BLOCK / 2; step > 0; step /= 2) {{
        __syncthreads();
        if (threadIdx.x < step)
            partial[threadIdx.x] += partial[threadIdx.x + step];
    }}
    if (threadIdx.x == 0)
        atomicAdd(out, partial[0]);
}}

void run_{name}(const float *in, float *out, int count)
{{
    constexpr int block = {64 << seed % 4};
    if (count > 0)
        {name}<block><<<(count + block - 1) / block, block>>>(in, out, count);
}}
"""


def kernels(count: int, prefix: str = "sum") -> str:
    return "".join(kernel(f"{prefix}_{i}", i) for i in range(count))


def instantiations(count: int) -> str:
    calls = "".join(f"    launch<{i + 1}>(out);\n" for i in range(count))
    return f"""
template <int N> __global__ void stage(float *out)
{{
    __shared__ float tile[128 + N];
    tile[threadIdx.x + N] = out[blockIdx.x * 128 + threadIdx.x];
    __syncthreads();
    out[blockIdx.x * 128 + threadIdx.x] = tile[127 - threadIdx.x + N];
}}

template <int N> void launch(float *out) {{ stage<N><<<64 + N, 128>>>(out); }}

void run(float *out)
{{
{calls}}}
"""


def call_depth(depth: int) -> str:
    """A launch at the end of a chain of host calls, of a kernel with as long a chain."""
    device = "".join(
        f"__device__ float inner_{i + 1}(float x) {{ return inner_{i}(x + {i}) * 2; }}\n"
        for i in range(depth)
    )
    host = "".join(
        f"static void outer_{i + 1}(float *out, int n) {{ outer_{i}(out, n + 1); }}\n"
        for i in range(depth)
    )
    return f"""
__device__ float inner_0(float x) {{ return x; }}
{device}
__global__ void deep(float *out) {{ out[blockIdx.x * 128 + threadIdx.x] = inner_{depth}(*out); }}
static void outer_0(float *out, int n) {{ deep<<<n, 128>>>(out); }}
{host}
void run(float *out) {{ outer_{depth}(out, 64); }}
"""


def launch_at_every_level(depth: int) -> str:
    levels = "".join(
        f"void level_{i + 1}(float *out, int n) {{ fill<<<n, 128>>>(out); level_{i}(out, n); }}\n"
        for i in range(depth)
    )
    return f"{FILL}void level_0(float *out, int n) {{ fill<<<n, 128>>>(out); }}\n{levels}"


def early_returns(count: int) -> str:
    steps = "".join(
        f"    if (mode == {i}) return;\n    fill<<<{i + 1}, 128>>>(out);\n" for i in range(count)
    )
    return f"{FILL}void run(float *out, int mode)\n{{\n{steps}}}\n"


def missing_opt_ins(count: int) -> str:
    """Each launch has a finding with a fix."""
    return "".join(
        f"""
__global__ void stage_{i}(float *out)
{{
    extern __shared__ float tile[];
    tile[threadIdx.x] = out[blockIdx.x * 128 + threadIdx.x];
    __syncthreads();
    out[blockIdx.x * 128 + threadIdx.x] = tile[127 - threadIdx.x];
}}

void run_{i}(float *out)
{{
    stage_{i}<<<64, 128, 65536>>>(out);
}}
"""
        for i in range(count)
    )


def large_header(classes: int) -> str:
    return "#pragma once\n#include <map>\n#include <string>\n#include <vector>\n" + "".join(
        f"""
template <typename T> struct Layer{i} {{
    std::vector<T> weights;
    std::map<std::string, int> shape;
    T total() const {{ T sum = {i}; for (const T &w : weights) sum += w; return sum; }}
}};
inline int pad_{i}(int n) {{ return (n + {i}) / {i + 1} * {i + 1}; }}
__device__ inline float gate_{i}(float x) {{ return x > {i} ? x : expf(x); }}
"""
        for i in range(classes)
    )


# What each kind of file holds besides its kernels. @ stands for the file's number.
KINDS = {
    "small": "#include <cstdio>\n",
    "stl": """\
#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>
void show_@(std::vector<float> values, std::map<std::string, float> &best)
{
    std::sort(values.begin(), values.end());
    std::cout << (best["top"] = values.back()) << std::endl;
}
""",
    "thrust": """\
#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
float total_@(const thrust::device_vector<float> &v) { return thrust::reduce(v.begin(), v.end()); }
""",
    "header": """\
#include "model.cuh"
float weigh_@(const Layer0<float> &layer) { return layer.total() + pad_0(@); }
""",
}


def write_project(folder: Path, files: int, classes: int) -> None:
    """The first files are one of each kind. One in ten uses Thrust, whose compiles are slowest."""
    kinds = [*KINDS, *["small", "stl", "header"] * 2]
    folder.mkdir()
    (folder / "model.cuh").write_text(large_header(classes))
    for i in range(files):
        kind = kinds[i % len(kinds)]
        text = KINDS[kind].replace("@", str(i)) + kernels(4, f"{kind}{i}")
        (folder / f"{i:03}-{kind}.cu").write_text(text)


def edit(number: int, threads: int = 128) -> str:
    """Text to add to any file. It has a launch, so no cache of an earlier stage can absorb it."""
    return f"""
__global__ void edited_{number}(int *out) {{ out[blockIdx.x] = threadIdx.x; }}
void run_edited_{number}(int *out) {{ edited_{number}<<<64, {threads}>>>(out); }}
"""
