// What a random program needs, as warplint sees it or as runner.cpp runs it.
#include <algorithm>
#include <cmath>

#ifdef __CUDACC__
static __global__ void kernel()
{
}
#define LAUNCH(grid, block, bytes) kernel<<<grid, block, bytes>>>()
#define TURN
#define UNSEEN
#define REGISTER(function)
#else
struct dim3 {
    unsigned x, y, z;
    dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z)
    {
    }
};

using Function = void (*)(long, long, long);
template <auto function> void call(long a, long b, long c)
{
    function(a, b, c);
}

void record(int line, dim3 grid, dim3 block, unsigned long bytes);
void count_turn();
bool add_function(int line, Function function);
#define LAUNCH(grid, block, bytes) record(__LINE__, grid, block, bytes)
#define TURN count_turn();
// As many turns as make the function count as one that need not be followed exactly.
#define UNSEEN                                                                                     \
    for (int turn = 0; turn < 33; turn++)                                                          \
        count_turn();
#define REGISTER(function) static bool added_##function = add_function(__LINE__, call<function>);
#endif

struct Pair {
    short first;
    unsigned second;
    long sum() const
    {
        return (long)first + second;
    }
};

static const int table[8] = {32, 64, 0, 256, 1024, -1, 2048, 96};
static const Pair pairs[3] = {{16, 16}, {32, 64}, {8, 128}};

static int global;

// runner.cpp defines these, out of warplint's sight.
extern int shared;
void set_shared(int value);
void keep(int *address); // poke() writes there
void poke(int value);
void fill(void *address, unsigned long bytes, int value);
int *same(int *address);

struct Kept {
    Kept(int *address)
    {
        keep(address);
    }
    ~Kept()
    {
        keep(nullptr);
    }
};

struct Restore {
    int &slot, old;
    Restore(int &s, int value) : slot(s), old(s)
    {
        slot = value;
    }
    ~Restore()
    {
        slot = old;
    }
};

template <class F> struct Defer {
    F f;
    ~Defer()
    {
        f();
    }
};
template <class F> Defer(F) -> Defer<F>;

static void require(bool holds)
{
    if (!holds)
        throw 1L;
}

static int next_power(int n)
{
    TURN return n <= 1 ? 1 : 2 * next_power((n + 1) / 2);
}

template <class T> T ceil_div(T count, T size)
{
    return (count + size - 1) / size;
}
