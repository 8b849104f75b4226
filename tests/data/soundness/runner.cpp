// Runs each function of random.cu on each triple of numbers in inputs.txt. It prints
//     launch LINE GRID_X GRID_Y BLOCK_X BLOCK_Y BYTES A B C     for a launch not seen before
//     function LINE DISCARDED_RUNS MOST_TURNS                   after a function's launches
// A run is discarded if it takes too many turns, or if UBSan traps.
#include "random.cu"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

namespace {

const int most_turns = 6000, most_inputs = 4096, remembered = 4093;

struct Launch {
    unsigned long line, grid_x, grid_y, block_x, block_y, bytes;
} launches[8 * most_turns], printed[remembered];

long inputs[most_inputs][3];
int input_count, launch_count, turns;
sigjmp_buf discard;

void discard_run(int)
{
    siglongjmp(discard, 1);
}

void print_new(const Launch &l, const long *input)
{
    Launch &slot = printed[(l.line + 3 * l.grid_x + 61 * l.grid_y + 127 * l.block_x +
                            509 * l.block_y + 1021 * l.bytes) %
                           remembered];
    if (memcmp(&slot, &l, sizeof l) != 0)
        printf("launch %lu %lu %lu %lu %lu %ld %ld %ld %ld\n", l.line, l.grid_x, l.grid_y,
               l.block_x, l.block_y, (long)l.bytes, input[0], input[1], input[2]);
    slot = l;
}

bool runs_to_its_end(Function function, const long *input)
{
    launch_count = turns = 0;
    keep(nullptr);
    if (sigsetjmp(discard, 0))
        return false;
    function(input[0], input[1], input[2]);
    return true;
}

struct {
    int line;
    Function function;
} functions[1024];
int function_count;

} // namespace

void record(int line, dim3 grid, dim3 block, unsigned long bytes)
{
    if (launch_count == sizeof launches / sizeof *launches)
        discard_run(0);
    launches[launch_count++] = {(unsigned long)line, grid.x, grid.y, block.x, block.y, bytes};
}

int shared;
static int *kept;

void set_shared(int value) { shared = value; }
void keep(int *address) { kept = address; }
int *same(int *address) { return address; }

void poke(int value)
{
    if (kept)
        *kept = value;
}

void fill(void *address, unsigned long bytes, int value)
{
    for (unsigned long at = 0; at < bytes; at += sizeof value)
        memcpy((char *)address + at, &value, sizeof value);
}

void count_turn()
{
    if (++turns > most_turns)
        discard_run(0);
}

bool add_function(int line, Function function)
{
    functions[function_count++] = {line, function};
    return true;
}

int main()
{
    FILE *file = fopen("inputs.txt", "r");
    for (long *next = inputs[0];
         input_count < most_inputs && fscanf(file, "%ld %ld %ld", next, next + 1, next + 2) == 3;)
        next = inputs[++input_count];

    struct sigaction action = {};
    action.sa_handler = discard_run;
    action.sa_flags = SA_NODEFER;
    for (int signal : {SIGILL, SIGTRAP, SIGFPE})
        sigaction(signal, &action, nullptr);

    for (int f = 0; f < function_count; f++) {
        int discarded = 0, longest = 0;
        for (int i = 0; i < input_count; i++) {
            if (!runs_to_its_end(functions[f].function, inputs[i])) {
                discarded++;
                continue;
            }
            longest = std::max(longest, turns);
            for (int k = 0; k < launch_count; k++)
                print_new(launches[k], inputs[i]);
        }
        printf("function %d %d %d\n", functions[f].line, discarded, longest);
    }
}
