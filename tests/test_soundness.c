/* Random host functions, both analysed and really run. Set WL_SOUNDNESS_ROUNDS for a longer run,
 * and WL_SOUNDNESS_SEED for other programs. */
#include "analysis/analysis.h"
#include "rules/core/checks.h"
#include "support/parsing.h"
#include "support/program.h"
#include "support/random_program.h"
#include "support/suite.h"

#define FUNCTIONS_PER_ROUND 120
#define KINDS_OF_INPUTS 3
#define WIDE_RUNS 600
/* Beyond this many turns of its loops, a function need not be followed exactly. */
#define EXACT_TURNS 32

/* A launch that really happened. */
typedef struct {
    gint64 line, operands[5], inputs[3];
} Launch;

typedef struct {
    guint first_line, last_line;
    gint64 discarded_runs, most_turns;
    GArray *launches;
} Function;

typedef struct {
    WlRandomInputs inputs;
    WlFacts *facts;
    GPtrArray *findings;
    guint launches_held, exact_launches, errors_reproduced;
} Round;

/* Mostly near a power of two, where limits and wrapping lie. */
static gint64 wide_input(GRand *random)
{
    const gint64 power = (gint64)1 << g_rand_int_range(random, 0, g_rand_boolean(random) ? 13 : 34);
    const gint64 value = g_rand_boolean(random) ? power + g_rand_int_range(random, -2, 3)
                                                : (gint64)g_rand_int(random) % power;
    return g_rand_int_range(random, 0, 5) ? value : -value;
}

static void write_inputs(const char *folder, GRand *random, WlRandomInputs inputs)
{
    static const guint runs[] = {1, 1024, WIDE_RUNS};
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < runs[inputs]; i++) {
        const gint64 narrow[] = {i / 4, i & 1, i >> 1 & 1};
        for (guint k = 0; k < 3; k++)
            g_string_append_printf(text, "%" G_GINT64_FORMAT " ",
                                   inputs == WL_INPUTS_WIDE ? wide_input(random) : narrow[k]);
    }
    wl_test_write(folder, "inputs.txt", text->str);
}

static void copy_harness(const char *folder, const char *name)
{
    g_autofree char *data =
        g_build_filename(g_getenv("WL_SOURCE_ROOT"), "tests/data/soundness", NULL);
    g_autofree char *text = wl_test_read(data, name);
    wl_test_write(folder, name, text);
}

static WlOutcome *compile_and_run(const char *folder)
{
    g_autoptr(WlOutcome) compiled =
        wl_test_run(folder, "c++ -std=c++17 -w -fsanitize=undefined -fno-sanitize=vptr,null,"
                            "alignment,pointer-overflow -fsanitize-undefined-trap-on-error "
                            "runner.cpp -o runner");
    ck_assert_msg(compiled->status == 0, "%.3000s", compiled->err);
    WlOutcome *outcome = wl_test_run(folder, "./runner");
    ck_assert_int_eq(outcome->status, 0);
    return outcome;
}

static gboolean never_suppressed(G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED const char *rule,
                                 G_GNUC_UNUSED const char *file, G_GNUC_UNUSED guint line)
{
    return FALSE;
}

static void analyse(WlTrial *trial, Round *round)
{
    WlUnit *unit = trial->unit;
    ck_assert(wl_targets_add_archs(unit->targets, "sm_80", NULL));
    unit->target_origin = WL_TARGETS_OPTIONS;
    ck_assert(wl_trial_translate(trial));
    ck_assert_uint_eq(trial->translation->errors, 0);
    round->facts = wl_analyse(&(WlAnalysisRequest){.unit = trial->translation,
                                                   .targets = (gconstpointer)unit->targets->data,
                                                   .target_count = 1});
    const WlCheckSettings settings = wl_check_settings_default();
    wl_check(
        &(WlCheckRequest){round->facts, unit, &settings, never_suppressed, NULL, NULL, NULL, NULL},
        round->findings);
}

/* A range is that of the value before it is converted to unsigned. */
static gboolean holds(WlRange range, gint64 value, gboolean exactly)
{
    const guint64 width = (guint64)range.max - (guint64)range.min;
    if (range.min >= WL_UNBOUNDED - 1 || range.max <= -WL_UNBOUNDED)
        return TRUE;
    return range.min <= range.max && (guint32)((guint64)value - (guint64)range.min) <= width &&
           (width == 0 || !exactly);
}

static gboolean is_legal(const Launch *launch)
{
    static const guint64 limits[] = {G_MAXINT32, 65535, 1024, 1024};
    for (guint i = 0; i < G_N_ELEMENTS(limits); i++)
        if (launch->operands[i] == 0 || (guint64)launch->operands[i] > limits[i])
            return FALSE;
    return launch->operands[2] * launch->operands[3] <= 1024 &&
           (guint64)launch->operands[4] <= 48 << 10;
}

static gboolean case_holds(const WlCase *row, const Launch *launch, gboolean exactly)
{
    const WlRange ranges[] = {row->grid[0].range, row->grid[1].range, row->block[0].range,
                              row->block[1].range, row->dynamic_shared.range};
    for (guint i = 0; i < G_N_ELEMENTS(ranges); i++)
        if (!holds(ranges[i], launch->operands[i], exactly))
            return FALSE;
    return TRUE;
}

static gboolean is_foreseen(const WlFacts *facts, const Launch *real, gboolean exactly)
{
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches)) {
        if (launch->place.line != real->line)
            continue;
        WL_FOR_EACH(const WlCase, row, facts->cases, launch->cases)
            if (!(row->flags & (WL_CASE_SAMPLE | WL_CASE_UNREACHED)) &&
                case_holds(row, real, exactly))
                return TRUE;
    }
    return FALSE;
}

static char *describe(const char *fault, const Launch *launch)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "line %" G_GINT64_FORMAT " is %s:", launch->line, fault);
    for (guint i = 0; i < 8; i++)
        g_string_append_printf(text, "%s %" G_GINT64_FORMAT, i == 5 ? " for the inputs" : "",
                               i < 5 ? launch->operands[i] : launch->inputs[i - 5]);
    return g_string_free(text, FALSE);
}

static char *unforeseen_launch(Round *round, const Function *function)
{
    const gboolean exactly =
        round->inputs == WL_INPUTS_UNUSED && function->most_turns <= EXACT_TURNS;
    WL_FOR_EACH(const Launch, launch, function->launches, wl_span_all(function->launches)) {
        if (!is_foreseen(round->facts, launch, FALSE))
            return describe("outside its ranges", launch);
        if (exactly && !is_foreseen(round->facts, launch, TRUE))
            return describe("not exact", launch);
        round->launches_held++;
        round->exact_launches += exactly;
    }
    return NULL;
}

/* A size that needs more than 32 bits is an error even if what is left of it can be launched. */
static gboolean is_cut(const WlFacts *facts, guint line)
{
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches)) {
        WL_FOR_EACH(const WlCase, row, facts->cases, launch->cases)
            if (launch->place.line == line &&
                MAX(row->blocks.min, row->dynamic_shared.range.min) > G_MAXUINT32)
                return TRUE;
    }
    return FALSE;
}

/* A launch that never runs may be blamed only for a constant that is wrong wherever it stands. */
static gboolean is_wrong_anywhere(const WlFacts *facts, guint line)
{
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches)) {
        WL_FOR_EACH(const WlCase, row, facts->cases, launch->cases)
            if (launch->place.line == line &&
                (row->flags & WL_CASE_UNREACHED || row->literal & WL_OPERAND_BLOCK) &&
                (row->threads.range.min > 1024 || row->grid[1].range.min > 65535))
                return TRUE;
    }
    return FALSE;
}

/* That a launch is reached at all is taken on trust where it depends on a value that was not
 * followed or lies in a lambda that nothing calls. */
static char *false_error(Round *round, const Function *function)
{
    for (guint i = 0; i < round->findings->len; i++) {
        const WlFinding *finding = round->findings->pdata[i];
        const guint line = finding->where.line;
        if (finding->level != WL_LEVEL_ERROR || line < function->first_line ||
            line > function->last_line)
            continue;
        gboolean ran = FALSE, failed = FALSE;
        WL_FOR_EACH(const Launch, launch, function->launches, wl_span_all(function->launches)) {
            ran |= launch->line == line;
            failed |= launch->line == line && !is_legal(launch);
        }
        const gboolean in_lambda = strchr(finding->function, ':') || *finding->function != 'n';
        if (!failed &&
            (ran ||
             (function->most_turns == 0 && !in_lambda && !is_wrong_anywhere(round->facts, line))) &&
            !is_cut(round->facts, line))
            return g_strdup_printf("line %u never fails, but: %s", line, finding->message);
        round->errors_reproduced += failed;
    }
    return NULL;
}

static void read_numbers(char **at, gint64 *numbers, guint count)
{
    for (guint i = 0; i < count; i++)
        numbers[i] = g_ascii_strtoll(*at, at, 10);
}

/* The next function of the runner's output. */
static void read_function(char **at, Function *function)
{
    g_array_set_size(function->launches, 0);
    for (Launch launch; **at == 'l'; (*at)++) {
        *at += strlen("launch");
        read_numbers(at, &launch.line, 1);
        read_numbers(at, launch.operands, G_N_ELEMENTS(launch.operands));
        read_numbers(at, launch.inputs, G_N_ELEMENTS(launch.inputs));
        g_array_append_val(function->launches, launch);
    }
    gint64 numbers[3];
    *at += strlen("function");
    read_numbers(at, numbers, G_N_ELEMENTS(numbers));
    (*at)++;
    *function =
        (Function){function->last_line + 1, numbers[0], numbers[1], numbers[2], function->launches};
}

/* An error may reproduce by luck, so each case that could prove one must have happened itself. */
static char *false_proof(const Round *round, const Function *function)
{
    const WlFacts *facts = round->facts;
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches)) {
        WL_FOR_EACH(const WlCase, row, facts->cases, launch->cases) {
            if ((row->flags & (WL_CASE_FEASIBLE | WL_CASE_UNREACHED)) != WL_CASE_FEASIBLE ||
                row->doubted & WL_OPERAND_BLOCK || row->threads.range.min <= 1024)
                continue;
            gboolean ran = FALSE, happened = FALSE;
            WL_FOR_EACH(const Launch, real, function->launches, wl_span_all(function->launches)) {
                ran |= real->line == launch->place.line;
                happened |= real->line == launch->place.line && !is_legal(real) &&
                            holds(row->block[0].range, real->operands[2], FALSE);
            }
            if (ran && !happened)
                return g_strdup_printf("line %u never has %" G_GINT64_FORMAT " threads",
                                       launch->place.line, row->threads.range.min);
        }
    }
    return NULL;
}

static char *gap(const WlFacts *facts, const Function *function)
{
    WL_FOR_EACH(const WlNotAnalysed, row, facts->not_analysed, wl_span_all(facts->not_analysed))
        if (row->place.line >= function->first_line && row->place.line <= function->last_line)
            return g_strdup_printf("line %u: %s", row->place.line,
                                   wl_facts_string(facts, row->reason));
    return NULL;
}

/* Prints each function that fails, and gives their number. */
static guint compare(Round *round, const char *source, char *runs)
{
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    g_autoptr(GArray) launches = g_array_new(FALSE, FALSE, sizeof(Launch));
    Function function = {.last_line = 1, .launches = launches};
    guint faults = 0;
    while (*runs) {
        read_function(&runs, &function);
        g_autofree char *fault = unforeseen_launch(round, &function);
        const gboolean all_tried = round->inputs != WL_INPUTS_WIDE && !function.discarded_runs;
        fault = fault || !all_tried ? fault : false_error(round, &function);
        fault = fault || !all_tried ? fault : false_proof(round, &function);
        fault = fault || function.discarded_runs ? fault : gap(round->facts, &function);
        if (!fault)
            continue;
        faults++;
        g_printerr("\n%s\n", fault);
        for (guint line = function.first_line; line <= function.last_line; line++)
            g_printerr("/* %u */ %s\n", line, lines[line - 1]);
    }
    return faults;
}

START_TEST(real_launches_lie_in_their_ranges_and_errors_reproduce)
{
    const guint32 seed = wl_test_setting("WL_SOUNDNESS_SEED", 0) * KINDS_OF_INPUTS + _i;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func((GDestroyNotify)wl_finding_free);
    Round round = {.inputs = seed % KINDS_OF_INPUTS, .findings = findings};
    g_autoptr(GString) source = g_string_new("#include \"prelude.h\"\n");
    for (guint i = 0; i < FUNCTIONS_PER_ROUND; i++)
        wl_append_random_function(source, random, round.inputs, 1000 + i);

    g_autoptr(WlTrial) trial = wl_trial_new("random.cu", source->str);
    copy_harness(trial->folder, "prelude.h");
    copy_harness(trial->folder, "runner.cpp");
    write_inputs(trial->folder, random, round.inputs);
    g_autoptr(WlOutcome) runs = compile_and_run(trial->folder);
    analyse(trial, &round);
    const guint faults = compare(&round, source->str, runs->out);
    g_print("seed %u: %u launches in range, %u exact, %u errors reproduced\n", seed,
            round.launches_held, round.exact_launches, round.errors_reproduced);
    wl_facts_free(round.facts);

    ck_assert_uint_eq(faults, 0);
    ck_assert_uint_gt(round.inputs == WL_INPUTS_UNUSED ? round.exact_launches : round.launches_held,
                      FUNCTIONS_PER_ROUND);
    ck_assert(round.inputs == WL_INPUTS_WIDE || round.errors_reproduced > FUNCTIONS_PER_ROUND / 4);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("soundness");
    TCase *tests = tcase_create("random programs");
    tcase_add_loop_test(tests, real_launches_lie_in_their_ranges_and_errors_reproduce, 0,
                        KINDS_OF_INPUTS * wl_test_setting("WL_SOUNDNESS_ROUNDS", 1));
    suite_add_tcase(suite, tests);
    return suite;
}
