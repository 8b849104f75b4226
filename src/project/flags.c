#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "index/file_kind.h"
#include "project/flags_reader.h"
#include "project/standard.h"

#define MAX_NESTING 8
#define MAX_RESPONSE_FILES 64
#define MAX_RESPONSE_BYTES (4 << 20)

typedef WlFlagsReader Reader;

static void read_words(Reader *reader, const char *const *words);

char *wl_flags_standard(const char *text)
{
    static const char *const years[] = {"98", "03", "11", "14", "17", "20", "23", "26",
                                        "0x", "1y", "1z", "2a", "2b", "2c", NULL};
    g_autofree char *lower = g_ascii_strdown(text, -1);
    if (g_strv_contains(years, lower))
        return g_strconcat("c++", lower, NULL);
    if ((g_str_has_prefix(lower, "c++") && g_strv_contains(years, lower + 3)) ||
        (g_str_has_prefix(lower, "gnu++") && g_strv_contains(years, lower + 5)))
        return g_steal_pointer(&lower);
    return NULL;
}

char *wl_moved_path(const WlMove *moves, const char *path)
{
    for (; moves && moves->from && *path == '/'; moves++) {
        const char *below = wl_path_below(moves->from, path);
        if (below)
            return g_build_filename(moves->to, below, NULL);
    }
    return g_strdup(path);
}

static const char *real_path(const Reader *reader, const char *value)
{
    g_autofree char *moved = wl_moved_path(reader->command->moves, value);
    return wl_disk_real(reader->disk, reader->command->folder, moved);
}

/* The parser chooses the toolkit's headers and the compiler's, or leaves them out. */
static gboolean is_parsers_choice(WlDisk *disk, const char *folder)
{
    return wl_disk_file(disk, folder, "crt/host_defines.h") ||
           (g_str_has_suffix(folder, "/cccl") && wl_disk_file(disk, folder, "../cuda_runtime.h")) ||
           g_str_equal(folder, "/usr/include");
}

static void add_folder(Reader *reader, GPtrArray *folders, const char *value)
{
    const char *folder = real_path(reader, value);
    if (!is_parsers_choice(reader->disk, folder))
        g_ptr_array_add(folders, g_strdup(folder));
}

static void take_include_folder(Reader *reader, const char *value)
{
    add_folder(reader, reader->unit->include_folders, value);
}

static void take_quote_folder(Reader *reader, const char *value)
{
    add_folder(reader, reader->unit->quote_folders, value);
}

static void take_system_folder(Reader *reader, const char *value)
{
    add_folder(reader, reader->unit->system_folders, value);
}

static void take_forced_include(Reader *reader, const char *value)
{
    const GPtrArray *folders = reader->unit->include_folders;
    const char *file = wl_disk_file(reader->disk, NULL, real_path(reader, value));
    for (guint i = 0; !file && i < folders->len; i++)
        file = wl_disk_file(reader->disk, g_ptr_array_index(folders, i), value);
    if (file)
        g_ptr_array_add(reader->unit->forced_includes, g_strdup(file));
    else if (!wl_header_is_standard(value))
        g_ptr_array_add(reader->report->unread,
                        g_strdup_printf("%s, which -include names, was not found", value));
}

static void take_standard(Reader *reader, const char *value)
{
    char *standard = wl_flags_standard(value);
    if (standard) {
        g_free(reader->unit->standard);
        reader->unit->standard = standard;
    }
}

static void take_language(Reader *reader, const char *value)
{
    if (g_str_equal(value, "cu") || g_str_equal(value, "cuda"))
        reader->unit->language = WL_LANGUAGE_CUDA;
    else if (g_str_equal(value, "c++") && reader->unit->language == WL_LANGUAGE_C)
        reader->unit->language = WL_LANGUAGE_CXX;
}

static void take_debug(Reader *reader, G_GNUC_UNUSED const char *value)
{
    reader->unit->device_debug = TRUE;
}

static void take_relocatable(Reader *reader, const char *value)
{
    reader->unit->relocatable = !g_str_equal(value, "false");
}

static void take_stream(Reader *reader, const char *value)
{
    reader->unit->per_thread_stream = g_str_equal(value, "per-thread");
}

/* A limit that is in doubt leaves none. */
static void take_registers(Reader *reader, const char *value)
{
    guint64 count = 0;
    g_ascii_string_to_unsigned(value, 10, 0, G_MAXINT, &count, NULL);
    reader->unit->max_registers = reader->maybe && count != reader->unit->max_registers ? 0 : count;
}

static void take_host_compiler(Reader *reader, const char *value)
{
    if (strstr(wl_path_name(value), "clang"))
        reader->unit->compiler = WL_COMPILER_NVCC_WITH_CLANG;
}

static void take_toolkit(Reader *reader, const char *value)
{
    reader->report->toolkit = real_path(reader, value);
}

static void take_relaxed_constexpr(Reader *reader, G_GNUC_UNUSED const char *value)
{
    reader->unit->relaxed_constexpr = TRUE;
}

static void take_extended_lambda(Reader *reader, G_GNUC_UNUSED const char *value)
{
    reader->unit->lacks_extended_lambda = FALSE;
}

static void take_ptxas_options(Reader *reader, const char *value)
{
    const char *option = strstr(value, "-maxrregcount");
    g_auto(GStrv) words = g_strsplit_set(option ? option : "", "=, ", 3);
    if (g_strv_length(words) > 1)
        take_registers(reader, words[1]);
}

/* FALSE if it lies too deep, or its quotes do not close. */
static gboolean read_text(Reader *reader, const char *text)
{
    g_auto(GStrv) words = NULL;
    if (reader->nesting >= MAX_NESTING || !g_shell_parse_argv(text, NULL, &words, NULL))
        return !text[strspn(text, " \t\n")];
    reader->nesting++;
    read_words(reader, (const char *const *)words);
    reader->nesting--;
    return TRUE;
}

static void take_host_options(Reader *reader, const char *value)
{
    const Reader outer = *reader;
    reader->splits_commas = FALSE;
    reader->for_host = TRUE;
    read_text(reader, value);
    reader->splits_commas = outer.splits_commas;
    reader->for_host = outer.for_host;
}

/* Windows tools write them in UTF-16. */
static char *read_response_file(const Reader *reader, const char *path, GError **error)
{
    const char *shown = wl_disk_display(reader->disk, path);
    gsize length = 0;
    g_autofree char *text =
        wl_disk_read_text(reader->disk, shown, MAX_RESPONSE_BYTES, &length, error);
    if (!text || strlen(text) == length)
        return g_steal_pointer(&text);
    char *converted = g_convert(text, (gssize)length, "UTF-8", "UTF-16", NULL, NULL, NULL);
    if (!converted)
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s: not text", shown);
    return converted;
}

static void take_response_file(Reader *reader, const char *value)
{
    const char *path = real_path(reader, value);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = reader->response_files++ < MAX_RESPONSE_FILES
                                ? read_response_file(reader, path, &error)
                                : NULL;
    if (text && read_text(reader, g_strdelimit(text, "\r", ' ')))
        return;
    g_ptr_array_add(reader->report->unread,
                    error ? g_strdup_printf("the response file %s", error->message)
                          : g_strdup_printf("the response file %s has a quote that does not close, "
                                            "or comes after too many others",
                                            wl_disk_display(reader->disk, path)));
}

enum {
    VALUE = 1 << 0, /* follows a space or `=` */
    JOINS = 1 << 1, /* or the name itself */
    LIST = 1 << 2,
    HOST = 1 << 3,     /* it means the same to the host compiler */
    DOUBTFUL = 1 << 4, /* its handler also takes one that may be absent, or is not known */
};

typedef struct {
    const char *name; /* without its dashes */
    guint traits;
    void (*take)(Reader *reader, const char *value);
} Flag;

static const Flag flags[] = {
    {"D", VALUE | JOINS | LIST | HOST | DOUBTFUL, wl_flags_take_define},
    {"define-macro", VALUE | LIST | DOUBTFUL, wl_flags_take_define},
    {"U", VALUE | JOINS | LIST | HOST | DOUBTFUL, wl_flags_take_undefine},
    {"undefine-macro", VALUE | LIST | DOUBTFUL, wl_flags_take_undefine},
    {"I", VALUE | JOINS | LIST | HOST, take_include_folder},
    {"include-path", VALUE | LIST, take_include_folder},
    {"iquote", VALUE | JOINS | HOST, take_quote_folder},
    {"isystem", VALUE | JOINS | LIST | HOST, take_system_folder},
    {"system-include", VALUE | LIST, take_system_folder},
    {"include", VALUE | LIST | HOST, take_forced_include},
    {"pre-include", VALUE | LIST, take_forced_include},
    {"optf", VALUE | LIST, take_response_file},
    {"options-file", VALUE | LIST, take_response_file},
    {"Xcompiler", VALUE | LIST | DOUBTFUL, take_host_options},
    {"compiler-options", VALUE | LIST | DOUBTFUL, take_host_options},
    {"Xptxas", VALUE | DOUBTFUL, take_ptxas_options},
    {"ptxas-options", VALUE | DOUBTFUL, take_ptxas_options},
    {"Xcuda-ptxas", VALUE | DOUBTFUL, take_ptxas_options},
    {"x", VALUE | JOINS, take_language},
    {"std", VALUE, take_standard},
    {"G", 0, take_debug},
    {"device-debug", 0, take_debug},
    {"rdc", VALUE, take_relocatable},
    {"relocatable-device-code", VALUE, take_relocatable},
    {"dc", 0, take_relocatable},
    {"device-c", 0, take_relocatable},
    {"fgpu-rdc", 0, take_relocatable},
    {"fcuda-rdc", 0, take_relocatable},
    {"default-stream", VALUE, take_stream},
    {"fgpu-default-stream", VALUE, take_stream},
    {"maxrregcount", VALUE | DOUBTFUL, take_registers},
    {"arch", VALUE | DOUBTFUL, wl_flags_take_arch},
    {"gpu-architecture", VALUE | DOUBTFUL, wl_flags_take_arch},
    {"code", VALUE | DOUBTFUL, wl_flags_take_code},
    {"gpu-code", VALUE | DOUBTFUL, wl_flags_take_code},
    {"gencode", VALUE | DOUBTFUL, wl_flags_take_gencode},
    {"generate-code", VALUE | DOUBTFUL, wl_flags_take_gencode},
    {"cuda-gpu-arch", VALUE | DOUBTFUL, wl_flags_take_offload_arch},
    {"offload-arch", VALUE | DOUBTFUL, wl_flags_take_offload_arch},
    {"no-cuda-gpu-arch", VALUE, wl_flags_drop_offload_arch},
    {"no-offload-arch", VALUE, wl_flags_drop_offload_arch},
    {"ccbin", VALUE, take_host_compiler},
    {"compiler-bindir", VALUE, take_host_compiler},
    {"cuda-path", VALUE, take_toolkit},
    {"expt-relaxed-constexpr", 0, take_relaxed_constexpr},
    {"extended-lambda", 0, take_extended_lambda},
    {"expt-extended-lambda", 0, take_extended_lambda},
    /* The values of these may look like flags. */
    {"Xlinker", VALUE, NULL},
    {"linker-options", VALUE, NULL},
    {"Xnvlink", VALUE, NULL},
    {"Xcudafe", VALUE, NULL},
    {"Xfatbin", VALUE, NULL},
    {"Xclang", VALUE, NULL},
};

/* Sets `value` if the word holds one. */
static const Flag *find_flag(const char *word, const char **value)
{
    const char *name = word + (word[1] == '-' ? 2 : 1);
    for (const Flag *flag = flags; flag < flags + G_N_ELEMENTS(flags); flag++) {
        if (!g_str_has_prefix(name, flag->name))
            continue;
        const char *rest = name + strlen(flag->name);
        if (!*rest || (*rest == '=' && (flag->traits & VALUE)) ||
            ((flag->traits & JOINS) && name == word + 1)) {
            *value = *rest ? rest + (*rest == '=') : NULL;
            return flag;
        }
    }
    return NULL;
}

static void take_value(Reader *reader, const Flag *flag, const char *value)
{
    const gboolean outer = reader->maybe;
    reader->maybe |= *value == *WL_MAYBE_TEXT && flag->take != take_host_options;
    if (flag->take != take_host_options)
        value = wl_text_without_doubt(value);
    if ((flag->traits & DOUBTFUL) || (!reader->maybe && wl_text_is_known(value)))
        flag->take(reader, value);
    reader->maybe = outer;
}

/* nvcc splits at commas, but not at `\,` or within double quotes. The quotes stay only in a macro.
 */
static void take_list(Reader *reader, const Flag *flag, const char *list)
{
    g_autoptr(GString) item = g_string_new(NULL);
    gboolean quoted = FALSE;
    for (const char *at = list;; at++) {
        if (!*at || (*at == ',' && !quoted)) {
            if (item->len > 0)
                take_value(reader, flag, item->str);
            if (!*at)
                return;
            g_string_truncate(item, 0);
            continue;
        }
        at += at[0] == '\\' && at[1] == ',';
        quoted ^= *at == '"';
        if (*at != '"' || flag->take == wl_flags_take_define)
            g_string_append_c(item, *at);
    }
}

/* Returns how many words it took. */
static guint read_flag(Reader *reader, const char *word, const char *next)
{
    const char *value = NULL;
    const Flag *flag = *word == '-' ? find_flag(word, &value) : NULL;
    if (!flag || (reader->for_host && !(flag->traits & HOST)))
        return 1;
    const gboolean takes_next = !value && (flag->traits & VALUE) && next;
    value = takes_next ? next : value;
    if (flag->take && value && (flag->traits & LIST) && reader->splits_commas)
        take_list(reader, flag, value);
    else if (flag->take && (value || !(flag->traits & VALUE)))
        take_value(reader, flag, value ? value : "");
    return 1 + takes_next;
}

static void read_words(Reader *reader, const char *const *words)
{
    const gboolean outer = reader->maybe;
    while (*words) {
        reader->maybe = outer || **words == *WL_MAYBE_TEXT;
        if (**words == '@' && !reader->maybe && wl_text_is_known(*words))
            take_response_file(reader, *words + 1);
        words += read_flag(reader, wl_text_without_doubt(words[0]), words[1]);
    }
    reader->maybe = outer;
}

/* The compiler stands among the words before the first flag, after any launcher. */
static void read_compiler(Reader *reader)
{
    for (const char *const *word = reader->command->words; *word && **word != '-'; word++) {
        const char *name = wl_path_name(*word);
        if (g_str_has_suffix(name, "nvcc") || g_str_has_suffix(name, "nvcc.exe") ||
            g_str_has_suffix(name, "nvcc_wrapper")) {
            reader->splits_commas = reader->unit->lacks_extended_lambda = TRUE;
            g_autofree char *folder = g_strconcat(*word, "/../..", NULL);
            reader->report->compiler_path = wl_disk_intern(reader->disk, *word);
            if (name != *word && wl_text_is_known(*word))
                take_toolkit(reader, folder);
            return;
        }
        if (strstr(name, "clang") && wl_path_kind(name) == WL_FILE_OTHER)
            reader->unit->compiler = WL_COMPILER_CLANG;
    }
}

WlFlagsReport *wl_flags_apply(WlUnit *unit, WlDisk *disk, const WlCommandLine *command)
{
    WlFlagsReport *report = g_new(WlFlagsReport, 1);
    *report = (WlFlagsReport){.unread = g_ptr_array_new_with_free_func(g_free),
                              .open_macros = g_ptr_array_new_with_free_func(g_free),
                              .possible_targets = g_array_new(FALSE, TRUE, sizeof(WlTarget))};
    Reader reader = {.unit = unit, .disk = disk, .command = command, .report = report};
    read_compiler(&reader);
    read_words(&reader, command->words);
    wl_flags_finish_targets(&reader);
    return report;
}

void wl_flags_report_free(WlFlagsReport *report)
{
    g_ptr_array_unref(report->unread);
    g_ptr_array_unref(report->open_macros);
    g_array_unref(report->possible_targets);
    g_free(report);
}
