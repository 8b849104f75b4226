template <int Tag, class T = int> __global__ void deduced(T *data)
{
    extern __shared__ int table[];
    table[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = table[(int)data[0]];
}

template <int Tag> __global__ void gather(int *data)
{
    extern __shared__ int table[];
    table[threadIdx.x] = data[threadIdx.x] + Tag;
    __syncthreads();
    data[threadIdx.x] = table[(int)data[0]];
}

constexpr int kBytes = 64 * 1024;
#define START(tag) gather<tag><<<1024, 1024, kBytes>>>(data)

void statements(int *data, int mode)
{
	// Tabs stay tabs; so does this comment (with an 'apostrophe) else
	gather<0><<<1024, 1024, kBytes>>>(data);
    switch (mode) {
    case 1: gather<1><<<1024, 1024, kBytes>>>(data); break;
    default:
        gather<2><<<1024, 1024, 2 * kBytes>>>(data);
    }
}

void bodies(int *data, int mode)
{
    if (mode == ')')
        gather<3><<<1024, 1024, kBytes>>>(data); // a comment
    else gather<4><<<1024, 1024, kBytes>>>(data);
    for (int turn = 0; turn < mode; turn++)
        gather<5><<<1024, 1024, kBytes>>>(
            data);
}

void in_doubt(int *data, float *floats, int mode)
{
    START(6); // no fix: in a macro's body
    deduced<7><<<1024, 1024, kBytes>>>(floats); // no fix: the call could not deduce T
    mode ? gather<8><<<1024, 1024, kBytes>>>(data) : (void)0; // no fix: not a statement
    if (mode)
#if 1
        gather<9><<<1024, 1024, kBytes>>>(data); // no fix: after a directive
#endif
    gather<10><<<1024, 1024, mode ? kBytes : 4096>>>(data); // no fix: it would refuse the next one
    gather<10><<<1024, 1024, 8192>>>(data);
}
