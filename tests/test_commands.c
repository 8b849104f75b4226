/* The commands that answer questions: report, occupancy, targets, rules and explain. */
#include "support/suite.h"
#include "support/tree.h"

static const struct {
    const char *line;
    int status;
    const char *part; /* of standard output, or of standard error after status 2 */
} cases[] = {
    {"warplint occupancy --arch 1.0 --block 256 --registers 11 --format json", 0,
     "\"blocks_per_sm\": 2,"},
    {"warplint occupancy --gpu c1060 --block 16x16 --shared 6K", 0,
     "1,024 bytes less gives 3 blocks per SM"},
    {"warplint occupancy --arch 80 --block 2048", 0, "cannot run"},
    {"echo 'arch: 8.6' > .warplint.yaml; warplint occupancy --block 64", 0,
     "Targets: sm_86 (from .warplint.yaml)."},
    {"warplint occupancy --arch 86", 0, "as good: 96, 128, 192, 384, 512, 768"},
    {"warplint occupancy --arch 80 --shared 48K --format json", 0, "\"block\": 1024,"},
    {"warplint occupancy --arch 80 --shared 300K", 0, "none"},
    {"warplint occupancy --arch 80 --block 256 --registers 255", 0, " 12%  registers"},
    {"warplint occupancy --block 0", 2, "not '0'"},
    {"warplint occupancy --block 32 --shared 1M", 2, "--shared must be a size"},
    {"warplint occupancy --block 32 --format sarif", 2, "use text, json or markdown"},
    {"warplint targets", 0, "rtx4090"},
    {"warplint targets 8.6 H100 --format markdown", 0, "| SMs | - | 132 |"},
    {"warplint targets --arch 90 --format json", 0, "\"smem_per_block_optin\": 232448"},
    {"warplint targets rtx4900", 2, "did you mean rtx4090?"},
    {"warplint rules", 0, "block-limit             error    A block has too many threads"},
    {"warplint explain block-limit", 0, "## Cure"},
    {"warplint explain blok-limit", 2, "did you mean block-limit?"},
    {"warplint report --arch 80,86", 0,
     "k             2   16x4    64        0  32 ≤100% warps+blocks"},
    {"warplint report --gpu a100", 0, "1   ≤3% grid"},
    {"warplint report --sort size", 2, "--sort must be file, occupancy"},
    {"warplint report --kernel '('", 2, "regular expression"},
    {"warplint report --max-occupancy 0", 2, "percentage"},
    {"warplint report --format json --arch 80", 0, "\"occupancy\": 1.0,"},
    {"warplint report a.cu absent.cu", 2, "absent.cu"},
    {"GITHUB_STEP_SUMMARY=out warplint --format github --enable unchecked-launch; cat out", 0,
     "| warning | `unchecked-launch` | a.cu:2 |"},
};

START_TEST(a_command_gives_its_answer_or_one_line)
{
    wl_tree_write("a.cu", "__global__ void k(int *p) { p[threadIdx.y] = 1; }\n"
                          "void f(int *p) { k<<<64, dim3(16, 4)>>>(p); }\n");
    g_autoptr(WlOutcome) outcome = wl_outcome_of(cases[_i].line);
    ck_assert_msg(outcome->status == cases[_i].status &&
                      strstr(outcome->status == 2 ? outcome->err : outcome->out, cases[_i].part),
                  "%s: status %d\n%.1500s%.500s", cases[_i].line, outcome->status, outcome->out,
                  outcome->err);
}
END_TEST

#define STAGE(name, floats)                                                                        \
    "__global__ void " name "(float *p) { __shared__ float t[" floats "]; t[threadIdx.x] = *p; "   \
    "__syncthreads(); *p = t[1]; }\nvoid run_" name "(float *p) { " name "<<<4096, 256>>>(p); }\n"

/* Options, and the kernels of the first table that they give. */
static const char *const selections[][2] = {
    {"", "spills huge large"},
    {"--sort occupancy", "huge large fine spills"},
    {"--sort local", "spills fine large huge"},
    {"--sort shared --max-occupancy 50%", "huge large"},
    {"--sort shared --kernel '^(fine|l)'", "large fine"},
    {"--min-local 256", "spills"},
};

START_TEST(a_report_is_ranked_sorted_and_filtered)
{
    wl_tree_write("a.cu", STAGE("fine", "256") STAGE("large", "7000"));
    wl_tree_write("b.cu", STAGE("huge", "12000"));
    wl_tree_write("c.cu", "__global__ void spills(float *p, int n) { float a[64]; "
                          "for (int i = 0; i < n; i++) a[i] = p[i]; *p = a[n / 2]; }\n"
                          "void run(float *p, int n) { spills<<<4096, 256>>>(p, n); }\n");
    g_autofree char *line = g_strdup_printf(
        "warplint report --arch 75 %s >../out && awk '/\\.cu:[0-9]/ { print $1 }' ../out | xargs",
        selections[_i][0]);
    g_autoptr(WlOutcome) outcome = wl_outcome_of(line);
    ck_assert_str_eq(g_strchomp(outcome->out), selections[_i][1]);
    wl_shell("warplint report --arch 75 --sort shared --kernel ge --format json | "
             "jq -e '.kernels | map(.name) == [\"huge\", \"large\"]'");
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("commands");
    TCase *tests = tcase_create("commands");
    tcase_add_checked_fixture(tests, wl_tree_enter, wl_tree_leave);
    tcase_add_loop_test(tests, a_command_gives_its_answer_or_one_line, 0, G_N_ELEMENTS(cases));
    tcase_add_loop_test(tests, a_report_is_ranked_sorted_and_filtered, 0, G_N_ELEMENTS(selections));
    suite_add_tcase(suite, tests);
    return suite;
}
