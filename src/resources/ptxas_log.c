/* ptxas prints four lines for a kernel, and the last two name nothing. So each such line belongs to
 * a kernel only while that kernel alone is waiting for one. */
#include "resources/ptxas_log.h"

#include "base/error.h"
#include "base/files.h"
#include "base/journal.h"
#include "base/regex.h"
#include "text/mangling.h"

#include <fcntl.h>
#include <unistd.h>

#define MAX_BYTES (512 << 20)

typedef struct {
    char *symbol;
    GArray *records; /* of WlPtxasRecord; empty if all were dropped */
} Kernel;

struct WlPtxasLog {
    /* A name in each form, to its Kernel, or to NULL if several have it. The first table owns them,
     * and the others are filled when it first lacks a kernel. */
    GHashTable *kernels[WL_NAME_FORMS];
    guint record_count;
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

static void free_kernel(gpointer data)
{
    Kernel *kernel = data;
    g_free(kernel->symbol);
    g_array_unref(kernel->records);
    g_free(kernel);
}

static GArray *enter_kernel(WlPtxasLog *log, const char *symbol)
{
    g_autofree char *name = wl_kernel_name(symbol, WL_NAME_MANGLED);
    Kernel *kernel = g_hash_table_lookup(log->kernels[WL_NAME_MANGLED], name);
    if (!kernel) {
        kernel = g_new(Kernel, 1);
        *kernel = (Kernel){g_strdup(symbol), g_array_new(FALSE, FALSE, sizeof(WlPtxasRecord))};
        g_hash_table_insert(log->kernels[WL_NAME_MANGLED], g_steal_pointer(&name), kernel);
    }
    return kernel->records;
}

static GHashTable *kernels_by(WlPtxasLog *log, WlNameForm form)
{
    if (log->kernels[form])
        return log->kernels[form];
    GHashTable *table = log->kernels[form] =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter all;
    g_hash_table_iter_init(&all, log->kernels[WL_NAME_MANGLED]);
    for (Kernel *kernel; g_hash_table_iter_next(&all, NULL, (gpointer *)&kernel);) {
        char *name = wl_kernel_name(kernel->symbol, form);
        if (name)
            g_hash_table_insert(table, name, g_hash_table_contains(table, name) ? NULL : kernel);
    }
    return table;
}

const GArray *wl_ptxas_log_find(const WlPtxasLog *log, const char *symbol)
{
    const Kernel *kernel = NULL;
    for (WlNameForm form = 0; !kernel && form < WL_NAME_FORMS; form++) {
        g_autofree char *name = wl_kernel_name(symbol, form);
        kernel = name ? g_hash_table_lookup(kernels_by((WlPtxasLog *)log, form), name) : NULL;
    }
    return kernel ? kernel->records : NULL;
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
    GArray *records = enter_kernel(log, symbol);
    log->record_count++;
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
        enter_kernel(parser->log, parser->entry);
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
    parser.log->kernels[WL_NAME_MANGLED] =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_kernel);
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
    wl_journal_abandon();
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
    if (log->record_count > 0)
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
    for (WlNameForm form = 0; form < WL_NAME_FORMS; form++)
        g_clear_pointer(&log->kernels[form], g_hash_table_unref);
    g_array_unref(log->targets);
    g_free(log);
}
