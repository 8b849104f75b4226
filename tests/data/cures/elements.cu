template <class T> __device__ void mirror(T *line, T *data)
{
    line[threadIdx.x] = data[blockIdx.x * blockDim.x + threadIdx.x];
    __syncthreads();
    data[blockIdx.x * blockDim.x + threadIdx.x] = line[0];
}

__global__ void floats(float *data)
{
    extern __shared__ float line[];
    mirror(line, data);
}

template <class T> __global__ void any(T *data)
{
    extern __shared__ __align__(8) char raw[];
    mirror(reinterpret_cast<T *>(raw), data);
}

template <class T> void generic(T *data)
{
    any<T><<<64, 256, 256>>>(data); // no fix: the type is a parameter
}

void run(float *data, double *wide, int threads)
{
    floats<<<64, threads, threads>>>(data);
    floats<<<64, 256, 128 + 128, 0>>>(data);
    any<double><<<64, 256, 256>>>(wide);
    floats<<<64, 256, 128 * sizeof(float)>>>(data); // no fix: bytes already
    generic(wide);
}
