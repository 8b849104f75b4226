#include "support/random_kernel.h"

/* (thread * t + turn * k + offset), and then `% modulus` or `^ mask` if those are not 0. */
typedef struct {
    gint64 thread, turn, offset, modulus, mask;
} Index;

typedef enum {
    READ,
    WRITE,
    BARRIER,
    OUTPUT,
    IF_THREAD,
    IF_GUARD,
    LOOP,
    RETURN_PAST_COUNT
} Kind;

struct WlStatement {
    Kind kind;
    guint line;
    Index index;
    gint64 bound;
    GPtrArray *body;
};

typedef struct {
    GRand *random;
    GString *text;
    guint *lines;
    const WlRandomKernel *kernel;
} Writer;

static gint64 one_of(GRand *random, const gint64 *values, guint count)
{
    return values[g_rand_int_range(random, 0, (gint32)count)];
}
#define ONE_OF(random, ...)                                                                        \
    one_of(random, (const gint64[]){__VA_ARGS__}, G_N_ELEMENTS(((const gint64[]){__VA_ARGS__})))

G_GNUC_PRINTF(2, 3) static guint add_line(const Writer *w, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(w->text, format, arguments);
    va_end(arguments);
    g_string_append_c(w->text, '\n');
    return ++*w->lines;
}

static Index random_index(const Writer *w, gboolean in_loop)
{
    GRand *random = w->random;
    const gint64 threads = w->kernel->threads, thread = ONE_OF(random, 1, 1, 1, 1, 1, 2, 0, -1);
    return (Index){thread, in_loop ? ONE_OF(random, 0, 1, threads) : 0,
                   thread < 0 ? threads - 1 : ONE_OF(random, 0, 0, 0, 0, 1, 32),
                   ONE_OF(random, 0, 0, w->kernel->shared_size, 16), ONE_OF(random, 0, 0, 0, 0, 1)};
}

static char *index_text(Index index)
{
    g_autofree char *sum = g_strdup_printf("(%jd * t + %jd * %s + %jd)", index.thread, index.turn,
                                           index.turn ? "k" : "0", index.offset);
    return index.modulus ? g_strdup_printf("%s %% %jd", sum, index.modulus)
                         : g_strdup_printf("%s ^ %jd", sum, index.mask);
}

static void free_statement(gpointer data)
{
    WlStatement *statement = data;
    g_clear_pointer(&statement->body, g_ptr_array_unref);
    g_free(statement);
}

static GPtrArray *random_body(const Writer *w, guint depth, gboolean in_loop);

static WlStatement *random_statement(const Writer *w, guint depth, gboolean in_loop)
{
    WlStatement *s = g_new0(WlStatement, 1);
    s->kind = (Kind)(depth > 1 ? ONE_OF(w->random, READ, WRITE, BARRIER, OUTPUT)
                               : ONE_OF(w->random, READ, READ, WRITE, WRITE, BARRIER, BARRIER,
                                        OUTPUT, IF_THREAD, IF_GUARD, LOOP, RETURN_PAST_COUNT));
    s->kind = s->kind == LOOP && in_loop ? BARRIER : s->kind;
    s->index = random_index(w, in_loop);
    s->bound = s->kind == LOOP        ? ONE_OF(w->random, 2, 3)
               : s->kind == IF_THREAD ? ONE_OF(w->random, 1, 16, 32, 40)
                                      : ONE_OF(w->random, 0, 0, 0, 1);
    g_autofree char *index = index_text(s->index);
    switch (s->kind) {
    case READ:
        s->line = add_line(w, "sum += s[%s];", index);
        return s;
    case WRITE:
        s->line = add_line(w, "s[%s] = sum + %u * t;", index, *w->lines);
        return s;
    case BARRIER:
        s->line = add_line(w, "__syncthreads();");
        return s;
    case OUTPUT:
        s->line = add_line(w, "out[i] = sum;");
        return s;
    case RETURN_PAST_COUNT:
        s->line = add_line(w, "if (i >= n + %jd) return;", s->bound);
        return s;
    case LOOP:
        s->line = add_line(w, "for (int k = 0; k < %jd; k++) {", s->bound);
        break;
    default:
        s->line = add_line(w, "if (%s%jd) {", s->kind == IF_THREAD ? "t < " : "i < n + ", s->bound);
    }
    s->body = random_body(w, depth + 1, in_loop || s->kind == LOOP);
    add_line(w, "}");
    return s;
}

static GPtrArray *random_body(const Writer *w, guint depth, gboolean in_loop)
{
    GPtrArray *body = g_ptr_array_new_with_free_func(free_statement);
    for (gint32 left = g_rand_int_range(w->random, depth ? 1 : 3, depth ? 4 : 8); left > 0; left--)
        g_ptr_array_add(body, random_statement(w, depth, in_loop));
    return body;
}

WlRandomKernel *wl_random_kernel(GRand *random, GString *text, guint *lines)
{
    WlRandomKernel *kernel = g_new0(WlRandomKernel, 1);
    kernel->threads = ONE_OF(random, 32, 64, 96, 128);
    kernel->shared_size = kernel->threads * ONE_OF(random, 1, 4, 4, 4);
    kernel->count = ONE_OF(random, 0, 0, 1000, 1152);
    kernel->has_size = g_rand_boolean(random);
    const Writer w = {random, text, lines, kernel};
    const guint name = kernel->first_line = *lines + 1;
    add_line(&w, "__global__ void k%u(int *out, int n) { __shared__ int s[%jd];", name,
             kernel->shared_size);
    add_line(&w, "const int t = threadIdx.x, i = blockIdx.x * blockDim.x + t; int sum = 0;");
    kernel->body = random_body(&w, 0, FALSE);
    add_line(&w, "}");
    add_line(&w, "void run%u(int *out, int n) {", name);
    if (kernel->count)
        add_line(&w, "n = %jd;", kernel->count);
    if (kernel->has_size)
        add_line(&w, "cudaMalloc(&out, n * sizeof(int));");
    kernel->last_line = add_line(&w, "k%u<<<(n + %jd) / %jd, %jd>>>(out, n); }", name,
                                 kernel->threads - 1, kernel->threads, kernel->threads);
    return kernel;
}

void wl_random_kernel_free(WlRandomKernel *kernel)
{
    g_ptr_array_unref(kernel->body);
    g_free(kernel);
}

typedef struct {
    gint64 count, thread, global, turn;
    guint barriers;
    GArray *deeds;
} Thread;

static void record(Thread *t, WlDeedKind kind, const WlStatement *s)
{
    const gint64 sum = s->index.thread * t->thread + s->index.turn * t->turn + s->index.offset;
    const WlDeed deed = {kind, s->line, t->barriers,
                         kind == WL_DEED_OUTPUT ? t->global
                         : s->index.modulus     ? sum % s->index.modulus
                                                : sum ^ s->index.mask};
    g_array_append_val(t->deeds, deed);
    t->barriers += kind == WL_DEED_BARRIER;
}

/* FALSE once the thread has returned. */
static gboolean run_body(Thread *t, const GPtrArray *body)
{
    gboolean goes_on = TRUE;
    for (guint i = 0; i < body->len && goes_on; i++) {
        const WlStatement *s = body->pdata[i];
        if (s->kind <= OUTPUT)
            record(t, (WlDeedKind)s->kind, s);
        else if (s->kind == RETURN_PAST_COUNT)
            goes_on = t->global < t->count + s->bound;
        else if (s->kind == LOOP)
            for (t->turn = 0; t->turn < s->bound && goes_on; t->turn++)
                goes_on = run_body(t, s->body);
        else if (s->kind == IF_THREAD ? t->thread < s->bound : t->global < t->count + s->bound)
            goes_on = run_body(t, s->body);
    }
    return goes_on;
}

GArray *wl_run_thread(const WlRandomKernel *kernel, gint64 count, gint64 block, gint64 thread)
{
    Thread t = {count, thread, block * kernel->threads + thread,
                0,     0,      g_array_new(FALSE, FALSE, sizeof(WlDeed))};
    run_body(&t, kernel->body);
    return t.deeds;
}
