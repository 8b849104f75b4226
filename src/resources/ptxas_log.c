/* ptxas prints four lines for a kernel, and the last two name nothing. So each such line belongs to
 * a kernel only while that kernel alone is waiting for one. */
#include "resources/ptxas_log.h"

#include "base/error.h"
#include "base/files.h"
#include "base/regex.h"

#include <fcntl.h>
#include <unistd.h>

#define MAX_BYTES (512 << 20)

struct WlPtxasLog {
    GHashTable *kernels; /* a plain symbol, to a GArray of WlPtxasRecord */
    GArray *targets;
};

enum {
    ENTRY,
    PROPERTIES,
    FRAME,
    USED,
    LINK_PROPERTIES,
    LINK_USED,
    SHARED,
    LOCAL,
    STACK,
    TARGET,
    PATTERN_COUNT
};

#define PTXAS "ptxas(?:\\.exe)? (?:info +)?: (?:info : )?"
#define BYTES "(\\d{1,9}) bytes "

static const char *const patterns[PATTERN_COUNT] = {
    [ENTRY] = (PTXAS "Compiling entry function '([^']++)'(?: for '(\\w++)')?"),
    [PROPERTIES] = (PTXAS "Function properties for ([\\w$]++)"),
    [FRAME] = ("\\b" BYTES "stack frame, " BYTES "spill stores, " BYTES "spill loads"),
    [USED] = (PTXAS "Used (\\d{1,9}) registers"),
    [LINK_PROPERTIES] = "nvlink (?:info +)?: Function properties for '([^']++)'",
    [LINK_USED] = "nvlink (?:info +)?: used (\\d{1,9}) registers",
    [SHARED] = "\\b(\\d{1,9})(\\+\\d++)? bytes smem",
    [LOCAL] = "\\b(\\d{1,9})\\+0 bytes lmem",
    [STACK] = "\\b(\\d{1,9}) stack,",
    [TARGET] = "\\(target: (\\w++)\\)",
};

/* Lines that name something, less the lines that have answered them. */
typedef struct {
    guint count;
    gboolean tangled; /* two have waited at once since none did */
} Waiting;

typedef struct {
    WlPtxasLog *log;
    WlRegexSearch *searches[PATTERN_COUNT];
    WlRegexSearch *match; /* the latest of them that found something */
    const char *line;
    gsize length;
    Waiting entries, frames, links;
    char *entry, *described, *linked; /* the names that were given last */
    WlPtxasRecord record;             /* of `entry` */
} Parser;

/* -rdc puts `__nv_static_N_`, N characters and `_` before the name of an internal kernel. */
static const char *past_static_prefix(const char *symbol)
{
    static const char prefix[] = "__nv_static_";
    if (!g_str_has_prefix(symbol, prefix))
        return symbol;
    char *rest = NULL;
    const guint64 length = g_ascii_strtoull(symbol + strlen(prefix), &rest, 10);
    return length < strlen(rest) && length + 2 < strlen(rest) ? rest + length + 2 : symbol;
}

/* nvcc names an unnamed namespace after its file, and lacks clang's `L` for internal linkage. */
static char *plain_symbol(const char *symbol)
{
    GString *plain = g_string_new(NULL);
    for (const char *at = past_static_prefix(symbol); *at; at++) {
        if (g_ascii_isdigit(at[0]) && g_ascii_isdigit(at[1]) &&
            g_str_has_prefix(at + 2, "_GLOBAL__N_")) {
            at += 1 + strnlen(at + 2, g_ascii_digit_value(at[0]) * 10 + g_ascii_digit_value(at[1]));
            g_string_append_c(plain, '*');
        } else if (*at != 'L' || !g_ascii_isdigit(at[1])) {
            g_string_append_c(plain, *at);
        }
    }
    return g_string_free(plain, FALSE);
}

const GArray *wl_ptxas_log_find(const WlPtxasLog *log, const char *symbol)
{
    g_autofree char *plain = plain_symbol(symbol);
    return g_hash_table_lookup(log->kernels, plain);
}

const GArray *wl_ptxas_log_targets(const WlPtxasLog *log)
{
    return log ? log->targets : NULL;
}

static void keep_if_equal(gint64 *kept, gint64 other)
{
    if (*kept != other)
        *kept = WL_UNKNOWN;
}

/* No line names the source file, so kernels of one name in two files cannot be told apart. */
static void add_record(WlPtxasLog *log, const char *symbol, const WlPtxasRecord *record)
{
    g_autofree char *plain = plain_symbol(symbol);
    GArray *records = g_hash_table_lookup(log->kernels, plain);
    if (!records)
        g_hash_table_insert(log->kernels, g_steal_pointer(&plain),
                            records = g_array_new(FALSE, FALSE, sizeof *record));
    WL_FOR_EACH(WlPtxasRecord, old, records, wl_span_all(records)) {
        if (old->linked != record->linked || !g_str_equal(old->target, record->target))
            continue;
        keep_if_equal(&old->registers, record->registers);
        keep_if_equal(&old->shared, record->shared);
        keep_if_equal(&old->frame, record->frame);
        keep_if_equal(&old->spill_stores, record->spill_stores);
        keep_if_equal(&old->spill_loads, record->spill_loads);
        return;
    }
    WlTarget target;
    if (wl_target_parse_arch(record->target, &target, NULL))
        wl_targets_add(log->targets, &target, NULL);
    if (records->len < 2 * WL_MAX_TARGETS)
        g_array_append_val(records, *record);
}

static gboolean matches(Parser *parser, int pattern)
{
    WlRegexSearch *search = parser->searches[pattern];
    wl_regex_restart(search, parser->line, parser->length);
    if (!wl_regex_next(search))
        return FALSE;
    parser->match = search;
    return TRUE;
}

static gint64 group_number(const Parser *parser, guint group)
{
    g_autofree char *text = wl_regex_text(parser->match, group);
    return g_ascii_strtoll(text, NULL, 10);
}

static void begin_waiting(const Parser *parser, Waiting *waiting, char **name)
{
    waiting->tangled = waiting->count++ > 0;
    g_free(*name);
    *name = wl_regex_text(parser->match, 1);
}

/* Whether the line surely answers the last name. */
static gboolean end_waiting(Waiting *waiting)
{
    if (waiting->count == 0)
        return FALSE;
    waiting->count--;
    return !waiting->tangled;
}

static WlPtxasRecord new_record(const Parser *parser, int target_group)
{
    WlPtxasRecord record = {"", FALSE, WL_UNKNOWN, WL_UNKNOWN, WL_UNKNOWN, WL_UNKNOWN, WL_UNKNOWN};
    g_autofree char *target =
        target_group ? wl_regex_text(parser->match, target_group) : g_strdup("");
    g_strlcpy(record.target, target, sizeof record.target);
    return record;
}

/* Old logs print `28+16 bytes smem`, and do not say what is summed. */
static gint64 shared_bytes(Parser *parser)
{
    if (!matches(parser, SHARED))
        return 0;
    return group_number(parser, 2) ? WL_UNKNOWN : group_number(parser, 1);
}

static void read_frame(Parser *parser)
{
    if (end_waiting(&parser->frames) && parser->entries.count == 1 &&
        g_str_equal(parser->described, parser->entry)) {
        parser->record.frame = group_number(parser, 1);
        parser->record.spill_stores = group_number(parser, 2);
        parser->record.spill_loads = group_number(parser, 3);
    }
}

static void read_used(Parser *parser)
{
    if (!end_waiting(&parser->entries))
        return;
    parser->record.registers = group_number(parser, 1);
    parser->record.shared = shared_bytes(parser);
    if (parser->record.frame == WL_UNKNOWN && matches(parser, LOCAL))
        parser->record.frame = group_number(parser, 1);
    add_record(parser->log, parser->entry, &parser->record);
}

static void read_link_used(Parser *parser)
{
    if (!end_waiting(&parser->links))
        return;
    const gint64 registers = group_number(parser, 1);
    WlPtxasRecord record = new_record(parser, matches(parser, TARGET));
    record.linked = TRUE;
    record.registers = registers;
    record.shared = shared_bytes(parser);
    record.frame = matches(parser, STACK) ? group_number(parser, 1) : WL_UNKNOWN;
    add_record(parser->log, parser->linked, &record);
}

static void read_line(Parser *parser)
{
    if (matches(parser, ENTRY)) {
        begin_waiting(parser, &parser->entries, &parser->entry);
        parser->record = new_record(parser, 2);
    } else if (matches(parser, PROPERTIES)) {
        begin_waiting(parser, &parser->frames, &parser->described);
    } else if (matches(parser, FRAME)) {
        read_frame(parser);
    } else if (matches(parser, USED)) {
        read_used(parser);
    } else if (matches(parser, LINK_PROPERTIES)) {
        begin_waiting(parser, &parser->links, &parser->linked);
    } else if (matches(parser, LINK_USED)) {
        read_link_used(parser);
    }
}

WlPtxasLog *wl_ptxas_log_parse(const char *text, gsize length)
{
    Parser parser = {.log = g_new0(WlPtxasLog, 1)};
    parser.log->targets = g_array_new(FALSE, TRUE, sizeof(WlTarget));
    parser.log->kernels =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < PATTERN_COUNT; i++)
        parser.searches[i] = wl_regex_search(patterns[i], "", 0);

    for (gsize at = 0; at < length; at += parser.length + 1) {
        const char *end = memchr(text + at, '\n', length - at);
        parser.line = text + at;
        parser.length = end ? (gsize)(end - parser.line) : length - at;
        read_line(&parser);
    }

    for (guint i = 0; i < PATTERN_COUNT; i++)
        wl_regex_search_free(parser.searches[i]);
    g_free(parser.entry);
    g_free(parser.described);
    g_free(parser.linked);
    return parser.log;
}

/* A log may be a pipe. */
static GBytes *read_log(const char *path, const char *name, GError **error)
{
    if (g_str_equal(path, "-"))
        return wl_stream_read(STDIN_FILENO, name, MAX_BYTES, error);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        wl_file_fail(name, error);
        return NULL;
    }
    GBytes *contents = wl_stream_read(descriptor, name, MAX_BYTES, error);
    close(descriptor);
    return contents;
}

WlPtxasLog *wl_ptxas_log_read(const char *path, GError **error)
{
    const char *name = g_str_equal(path, "-") ? "standard input" : path;
    g_autoptr(GBytes) contents = read_log(path, name, error);
    if (!contents)
        return NULL;
    const char *text = g_bytes_get_data(contents, NULL);
    if (g_str_has_prefix(text, "\xFF\xFE") || g_str_has_prefix(text, "\xFE\xFF")) {
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s: saved as UTF-16; save it as UTF-8", name);
        return NULL;
    }
    g_autoptr(WlPtxasLog) log = wl_ptxas_log_parse(text, g_bytes_get_size(contents));
    if (g_hash_table_size(log->kernels) > 0)
        return g_steal_pointer(&log);
    g_set_error(error, WL_ERROR, WL_ERROR_INPUT,
                "%s: holds no kernel's figures; build with -Xptxas -v, keep standard error, and do "
                "not mix the output of parallel jobs",
                name);
    return NULL;
}

void wl_ptxas_log_free(WlPtxasLog *log)
{
    if (!log)
        return;
    g_hash_table_unref(log->kernels);
    g_array_unref(log->targets);
    g_free(log);
}
