/* -D and -U. */
#include "base/regex.h"
#include "project/flags_reader.h"

gboolean wl_flags_add_macro(GPtrArray *macros, char letter, const char *text)
{
    const gsize name = strspn(text, WL_NAME_CHARACTERS);
    if (name == 0 || g_ascii_isdigit(*text) || strpbrk(text, "\r\n") ||
        (text[name] && (letter == 'U' || !strchr("=(", text[name]))))
        return FALSE;
    g_ptr_array_add(macros, g_strdup_printf("-%c%s", letter, text));
    return TRUE;
}

static gboolean begin_with_one_name(const char *a, const char *b)
{
    const gsize length = strspn(a, WL_NAME_CHARACTERS);
    return length == strspn(b, WL_NAME_CHARACTERS) && strncmp(a, b, length) == 0;
}

gboolean wl_flag_names_macro(const char *flag, const char *text)
{
    return begin_with_one_name(flag + strlen("-D"), text);
}

/* Earlier flags for the macro no longer hold, unless they say the same. A switch that may be set is
 * a build option, and is not reported. */
static void leave_open(WlFlagsReader *reader, char letter, const char *text)
{
    GPtrArray *macros = reader->unit->macros;
    const gsize name = strspn(text, WL_NAME_CHARACTERS);
    gboolean matters = text[name] == '=' && !wl_regex_matches("^=([01]?\\z|\\\\?\")", text + name);
    if (name == 0 || (text[name] && text[name] != '='))
        return;
    for (guint i = macros->len; i-- > 0;) {
        const char *flag = macros->pdata[i];
        if (!wl_flag_names_macro(flag, text))
            continue;
        if (flag[1] == letter && g_str_equal(flag + 2, text))
            return;
        g_ptr_array_remove_index(macros, i);
        matters = TRUE;
    }
    if (matters)
        g_ptr_array_add(reader->report->open_macros, g_strndup(text, name));
}

static void take_macro(WlFlagsReader *reader, char letter, const char *text)
{
    GPtrArray *open = reader->report->open_macros;
    /* The text of a string, such as a version or a path, decides no launch. */
    g_autofree char *known = !wl_text_is_known(text) && wl_regex_matches("^\\w++=\"", text)
                                 ? g_strdup_printf("%.*s=\"\"", (int)strcspn(text, "="), text)
                                 : g_strdup(text);
    if (reader->maybe || !wl_text_is_known(known)) {
        leave_open(reader, letter, known);
        return;
    }
    wl_flags_add_macro(reader->unit->macros, letter, known);
    for (guint i = open->len; i-- > 0;)
        if (begin_with_one_name(open->pdata[i], text))
            g_ptr_array_remove_index(open, i);
}

void wl_flags_take_define(WlFlagsReader *reader, const char *value)
{
    take_macro(reader, 'D', value);
    if (!reader->maybe && g_str_has_prefix(value, "CUDA_API_PER_THREAD_DEFAULT_STREAM"))
        reader->unit->per_thread_stream = TRUE;
}

void wl_flags_take_undefine(WlFlagsReader *reader, const char *value)
{
    take_macro(reader, 'U', value);
}
