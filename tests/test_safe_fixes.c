/* What --fix applies, what it only suggests, and what it leaves alone. */
#include "support/tree.h"

#define INDEX "int i = blockIdx.x * blockDim.x + threadIdx.x; "
#define KERNEL(body) "__global__ void k(float *x, int n) { " body " }\n"
#define BUMP KERNEL(INDEX "if (i < n) x[i] += 1;")
#define PLANE KERNEL("x[(blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x] += 1;")
#define STAGE                                                                                      \
    KERNEL("extern __shared__ float row[]; " INDEX "row[threadIdx.x] = x[i]; __syncthreads(); "    \
           "x[i] = row[threadIdx.x ^ 1];")
#define RUN(body) "void run(float *x, int n) {\n" body "\n}\n"
#define TRUNCATED "k<<<n / 256, 256>>>(x, n);"
#define TAKE "static int used;\nstatic int take(int bytes) { used += bytes; return bytes; }\n"

#define CHECK "warplint --arch sm_80 --disable low-occupancy a.cu "

static const char *const safe[] = {
    BUMP RUN("n = 1000; " TRUNCATED),
    BUMP RUN("const int blocks = n / 256; k<<<blocks, 256>>>(x, n); cudaDeviceSynchronize();"),
    KERNEL(INDEX "if (i >= n) return; x[i] += 1;") RUN(TRUNCATED),
    PLANE RUN("dim3 block = (32, 8);\nk<<<64, block>>>(x, n);"),
    KERNEL(INDEX "x[i] = 1;") RUN("k<<<64, (16, 16)>>>(x, n);"),
    STAGE RUN("k<<<64, 256, 256>>>(x, n);"),
    STAGE "#define BYTES (64 * 1024)\n" RUN("k<<<64, 256, BYTES>>>(x, n);"),
    STAGE RUN("// warplint: ignore[partial-warp]\nk<<<64, 48, 65536>>>(x, n);"),
};

static const char *const suggested[] = {
    /* The host finishes the tail, or its caller does. */
    BUMP RUN(TRUNCATED " for (int i = n / 256 * 256; i < n; i++) x[i] += 1;"),
    BUMP "void finish(float *, int);\n" RUN(TRUNCATED " finish(x, n);"),
    BUMP RUN(TRUNCATED) "void outer(float *x, int n) { run(x, n); if (n % 256) x[n - 1] += 1; }\n",
    /* Something else is sized by the grid. */
    KERNEL(INDEX "if (i < n) atomicAdd(&x[blockIdx.x], 1);") RUN(TRUNCATED),
    BUMP RUN("int blocks = n / 256; k<<<blocks, 256>>>(x, n); cudaMemset(x, 0, blocks);"),
    /* The added threads would write. */
    KERNEL(INDEX "float v = 0; if (i < n) v = x[i]; x[n + i] = v;") RUN(TRUNCATED),
    /* Sixteen threads would add where one did. */
    KERNEL(INDEX "x[i] += 1;") RUN("k<<<64, (16, 16)>>>(x, n);"),
    /* The block would be too large. */
    PLANE RUN("dim3 block = (64, 64);\nk<<<64, block>>>(x, n);"),
    BUMP RUN("k<<<256, (n + 255) / 256>>>(x, n);"),
    STAGE TAKE RUN("k<<<64, 256, take(65536)>>>(x, n);"),
    STAGE TAKE "#define BYTES take(65536)\n" RUN("k<<<64, 256, BYTES>>>(x, n);"),
    /* The braces would part the comment from the launch. */
    STAGE RUN("// warplint: ignore[partial-warp]\nif (n)\nk<<<64, 48, 65536>>>(x, n);"),
};

static void assert_unchanged(const char *file, const char *text)
{
    g_autofree char *after = wl_tree_read(file);
    ck_assert_str_eq(after, text);
}

START_TEST(a_safe_fix_leaves_no_finding)
{
    wl_tree_write("a.cu", safe[_i]);
    wl_expect(CHECK "--fix", 0, "", "fixed 1 finding");
}
END_TEST

/* Where the rule has learnt that the code is right, there is nothing to suggest. */
START_TEST(a_doubtful_fix_is_only_suggested)
{
    wl_tree_write("a.cu", suggested[_i]);
    g_autoptr(WlOutcome) outcome = wl_outcome_of(CHECK "--fix");
    assert_unchanged("a.cu", suggested[_i]);
    ck_assert_int_eq(outcome->status, strstr(outcome->out, "note: suggested edit") != NULL);
    g_autoptr(WlOutcome) safe_diff = wl_outcome_of(CHECK "--diff");
    g_autoptr(WlOutcome) diff = wl_outcome_of(CHECK "--diff --unsafe-fixes");
    ck_assert_str_eq(safe_diff->out, "");
    ck_assert_int_eq(*diff->out != '\0', outcome->status);
}
END_TEST

START_TEST(a_harmful_fix_does_not_hold_back_the_others)
{
    wl_tree_write("a.cu", PLANE RUN("k<<<64, (64, 64)>>>(x, n);\nk<<<64, (32, 8)>>>(x, n);"));
    wl_expect(CHECK "--fix", 1, "a.cu:3:dim3-comma", "fixed 1 finding");
}
END_TEST

START_TEST(a_helper_that_others_use_is_never_edited)
{
    static const char text[] = BUMP "static int divide(int a, int b) { return a / b; }\n" RUN(
        "k<<<divide(n, 256), 256>>>(x, n);");
    wl_tree_write("a.cu", text);
    wl_expect(CHECK "--fix --unsafe-fixes", 1, "a.cu:4:grid-truncated", NULL);
    assert_unchanged("a.cu", text);
}
END_TEST

START_TEST(a_library_outside_the_checkout_is_never_edited)
{
    static const char text[] = PLANE "inline " RUN("k<<<64, (32, 8)>>>(x, n);");
    wl_tree_write("a.cu", "#include \"library.cuh\"\nvoid start(float *x) { run(x, 1); }\n");
    wl_tree_commit();
    wl_tree_write("../outside/library.cuh", text);
    wl_shell("cp -r ../outside cloned && git -C cloned init -q && cp -r ../outside own");
    wl_shell("! " CHECK "--fix --unsafe-fixes -I ../outside && ! " CHECK "--fix -I cloned");
    assert_unchanged("../outside/library.cuh", text);
    assert_unchanged("cloned/library.cuh", text);
    wl_expect(CHECK "--fix -I own", 0, "", "fixed 1 finding");
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("safe fixes", &tests);
    tcase_add_loop_test(tests, a_safe_fix_leaves_no_finding, 0, G_N_ELEMENTS(safe));
    tcase_add_loop_test(tests, a_doubtful_fix_is_only_suggested, 0, G_N_ELEMENTS(suggested));
    tcase_add_test(tests, a_harmful_fix_does_not_hold_back_the_others);
    tcase_add_test(tests, a_helper_that_others_use_is_never_edited);
    tcase_add_test(tests, a_library_outside_the_checkout_is_never_edited);
    return suite;
}
