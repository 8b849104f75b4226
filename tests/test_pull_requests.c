/* The GitHub action, and the CI snippets of docs/integrations.md. */
#include "base/yaml.h"
#include "support/delivery.h"
#include "support/suite.h"

#define ANNOTATION "::error file=fill.cu,line=5,"

/* A branch off a main that has an old fault. */
static void enter(void)
{
    wl_tree_enter();
    wl_write_program(256);
    wl_tree_write("old.cu", "__global__ void old(int *out) { out[blockIdx.x] = threadIdx.x; }\n"
                            "void start(int *out) { old<<<64, 4096>>>(out); }\n");
    wl_tree_commit();
    wl_shell("git checkout -q -b branch && sed -i '1i // Moved.' old.cu");
    wl_tree_commit();
}

static void add_fault(void)
{
    wl_write_program(2048);
    wl_tree_commit();
}

/* The value of `${{ inputs.NAME }}`, or of another expression that `inputs` gives by its text. */
static const char *input_value(const WlYaml *action, const char *expression,
                               const char *const *inputs)
{
    char name[32];
    if (sscanf(expression, "${{ inputs.%31s }}", name) != 1) {
        while (*inputs && !strstr(expression, inputs[0]))
            inputs += 2;
        return *inputs ? inputs[1] : "";
    }
    const WlYamlNode *declared = wl_yaml_get(wl_yaml_get(action->root, "inputs"), name);
    ck_assert_ptr_nonnull(declared);
    for (; *inputs; inputs += 2) {
        if (g_str_equal(inputs[0], name))
            return inputs[1];
    }
    return wl_yaml_get(declared, "default")->text;
}

/* Does what a runner does for the action's only script. The arguments are
 * pairs of an input and its value. */
#define RUN_ACTION(...) run_action((const char *const[]){__VA_ARGS__, NULL})
static WlOutcome *run_action(const char *const *inputs)
{
    g_autofree char *path = g_build_filename(g_getenv("WL_SOURCE_ROOT"), "action.yml", NULL);
    g_autoptr(WlYaml) action = wl_yaml_load(NULL, path, NULL);
    ck_assert_ptr_nonnull(action);
    const WlYamlNode *steps = wl_yaml_get(wl_yaml_get(action->root, "runs"), "steps");
    const WlYamlNode *step = NULL;
    for (guint i = 0; i < steps->count; i++) {
        if (wl_yaml_get(steps->values[i], "run")) {
            ck_assert_ptr_null(step);
            step = steps->values[i];
        }
    }
    ck_assert_ptr_nonnull(step);
    const WlYamlNode *variables = wl_yaml_get(step, "env");
    for (guint i = 0; i < variables->count; i++)
        g_setenv(variables->keys[i]->text, input_value(action, variables->values[i]->text, inputs),
                 TRUE);
    const char *script = wl_yaml_get(step, "run")->text;
    ck_assert_ptr_null(strstr(script, "${{"));
    wl_tree_write("../step.sh", script);
    wl_tree_write("../summary.md", "");
    return wl_outcome_of("GITHUB_ACTION_PATH=$WL_SOURCE_ROOT RUNNER_TEMP=$XDG_CACHE_HOME "
                         "GITHUB_STEP_SUMMARY=../summary.md bash -eo pipefail ../step.sh");
}

/* Takes `outcome`. With no `annotation`, there must be none. */
static void expect_step(WlOutcome *outcome, int status, const char *annotation)
{
    g_autoptr(WlOutcome) step = outcome;
    ck_assert_msg(step->status == status &&
                      (annotation ? g_str_has_prefix(step->out, annotation) : !*step->out),
                  "status %d\n%.1500s%.1500s", step->status, step->out, step->err);
}

/* Saves the page's YAML blocks that hold `mark`, as ../snippets/N.yml. */
static void save_snippets(const char *mark)
{
    g_autofree char *page = wl_test_read(g_getenv("WL_SOURCE_ROOT"), "docs/integrations.md");
    g_auto(GStrv) parts = g_strsplit(page, "```", -1);
    guint count = 0;
    for (char **part = parts; *part; part++) {
        if (g_str_has_prefix(*part, "yaml\n") && strstr(*part, mark)) {
            g_autofree char *name = g_strdup_printf("%u.yml", count++);
            wl_test_write("../snippets", name, *part + strlen("yaml\n"));
        }
    }
    ck_assert_uint_gt(count, 0);
}

START_TEST(a_branch_with_only_old_faults_passes)
{
    expect_step(RUN_ACTION("since", "main"), 0, NULL);
}
END_TEST

START_TEST(a_branch_that_adds_a_fault_fails)
{
    add_fault();
    expect_step(RUN_ACTION("since", "main", "sarif", "out/new.sarif"), 1, ANNOTATION);
    wl_shell("test $(grep -c block-limit ../summary.md) = 1 && ! grep old.cu ../summary.md");
    wl_shell("jq -e '.runs[0].results | length == 1' out/new.sarif");
}
END_TEST

static char *commit_of(const char *name)
{
    g_autoptr(WlOutcome) outcome = wl_test_run(".", "git rev-parse %s", name);
    ck_assert_int_eq(outcome->status, 0);
    return g_strchomp(g_steal_pointer(&outcome->out));
}

START_TEST(what_reached_the_base_branch_meanwhile_is_not_blamed)
{
    g_autofree char *base = commit_of("main"), *head = commit_of("branch");
    wl_shell("git checkout -q main");
    add_fault();
    wl_shell("git checkout -q --detach && git merge -q --no-ff --no-edit branch");
    expect_step(RUN_ACTION("since", base, "base.sha", base, "head.sha", head), 0, NULL);
    /* A revision that the workflow chose is left as it is. */
    expect_step(RUN_ACTION("since", "main~", "base.sha", base, "head.sha", head), 1, ANNOTATION);
}
END_TEST

START_TEST(without_a_base_every_fault_counts)
{
    expect_step(RUN_ACTION("since", ""), 1, "::error file=old.cu,line=3,");
}
END_TEST

START_TEST(a_shallow_checkout_is_told_the_cure)
{
    wl_shell("git clone -q --depth 1 \"file://$PWD\" ../shallow && rm -rf .git && "
             "mv ../shallow/.git .");
    g_autoptr(WlOutcome) step = RUN_ACTION("since", "main");
    ck_assert_int_eq(step->status, 2);
    ck_assert_ptr_nonnull(strstr(step->err, "fetch-depth: 0"));
}
END_TEST

START_TEST(inputs_stay_text)
{
    add_fault();
    wl_shell("mkdir -- '-a $(touch ran)'");
    expect_step(RUN_ACTION("since", "", "paths", "fill.cu\n\n-a $(touch ran)\n", "args",
                           "--gpu 'RTX 4090'\n--exclude \"$(touch ran)\" --fail-on never"),
                0, ANNOTATION);
    expect_step(RUN_ACTION("since", "$(touch ran)"), 2, NULL);
    expect_step(RUN_ACTION("since", "", "args", "--gpu 'unclosed"), 2, NULL);
    wl_shell("test ! -e ran");
}
END_TEST

START_TEST(the_gitlab_job_reports_only_the_new_fault)
{
    save_snippets("codequality");
    g_autoptr(WlYaml) pipeline = wl_yaml_load(NULL, "../snippets/0.yml", NULL);
    ck_assert_ptr_nonnull(pipeline);
    g_auto(GStrv) lines =
        wl_yaml_strings(wl_yaml_get(pipeline->root->values[0], "script"), "script", NULL);
    g_autofree char *script = g_strjoinv(" && ", lines);
    g_setenv("program", "warplint", TRUE);
    g_setenv("CI_MERGE_REQUEST_DIFF_BASE_SHA", "main", TRUE);

    wl_expect(script, 0, "", NULL);
    add_fault();
    wl_expect(script, 1, WL_PROGRAM_FAULT, NULL);
    wl_shell("jq -e 'map(.location.path) == [\"fill.cu\"]' warplint.json");
}
END_TEST

START_TEST(sarif_follows_its_schema)
{
    static const char *const paths[] = {"old.cu", "fill.cu", "bugs"};
    wl_shell("cp -r \"$WL_SOURCE_ROOT/fixtures/bugs\" bugs && cp old.cu 'bugs/a b%\xc3\xa9.cu'");
    g_autoptr(WlOutcome) step =
        RUN_ACTION("since", "", "paths", paths[_i], "sarif", "all.sarif", "args", "--arch sm_80");
    ck_assert_int_eq(step->status, !g_str_equal(paths[_i], "fill.cu"));
    /* The first python3 on PATH may not be the one that has the system's packages. */
    wl_shell("/usr/bin/python3 -m jsonschema -i all.sarif \"$WL_SARIF_SCHEMA\"");
}
END_TEST

/* actionlint holds a workflow's inputs against an action that lies in the same repository. */
START_TEST(workflows_pass_actionlint)
{
    save_snippets("runs-on");
    wl_shell("cp -r \"$WL_SOURCE_ROOT/.github\" \"$WL_SOURCE_ROOT/action.yml\" . && "
             "sed -i 's|OWNER/warplint@.*|./|' ../snippets/* && "
             "cp ../snippets/* .github/workflows && actionlint");
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests = tcase_create("pull requests");
    tcase_add_checked_fixture(tests, enter, wl_tree_leave);
    tcase_add_test(tests, a_branch_with_only_old_faults_passes);
    tcase_add_test(tests, a_branch_that_adds_a_fault_fails);
    tcase_add_test(tests, what_reached_the_base_branch_meanwhile_is_not_blamed);
    tcase_add_test(tests, without_a_base_every_fault_counts);
    tcase_add_test(tests, a_shallow_checkout_is_told_the_cure);
    tcase_add_test(tests, inputs_stay_text);
    tcase_add_test(tests, the_gitlab_job_reports_only_the_new_fault);

    /* scripts/test supplies these two. */
    if (g_getenv("WL_SARIF_SCHEMA"))
        tcase_add_loop_test(tests, sarif_follows_its_schema, 0, 3);
    g_autofree char *actionlint = g_find_program_in_path("actionlint");
    if (actionlint)
        tcase_add_test(tests, workflows_pass_actionlint);

    Suite *suite = suite_create("pull requests");
    suite_add_tcase(suite, tests);
    return suite;
}
