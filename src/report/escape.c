#include "report/escape.h"

/* GitHub's runner obeys this anywhere in a line of a job's log. */
#define RUNNER_COMMAND "##["

static gboolean is_printable(gunichar character)
{
    switch (g_unichar_type(character)) {
    case G_UNICODE_CONTROL:
    case G_UNICODE_LINE_SEPARATOR:
    case G_UNICODE_PARAGRAPH_SEPARATOR:
        return FALSE;
    case G_UNICODE_FORMAT:
        /* The joiners are part of ordinary words in several scripts; the rest reorder or hide text.
         */
        return character == 0x200C || character == 0x200D;
    default:
        return TRUE;
    }
}

/* The runner also obeys a line that starts with `::`, after any blanks. */
static gboolean is_at_line_start(const GString *out)
{
    for (const char *last = out->str + out->len; (last = g_utf8_find_prev_char(out->str, last));) {
        if (*last == '\n')
            break;
        if (!g_unichar_isspace(g_utf8_get_char(last)))
            return FALSE;
    }
    return TRUE;
}

void wl_append_printable(GString *out, const char *text)
{
    while (*text) {
        /* Nearly all text is plain ASCII, which needs no closer look. */
        const char *start = text;
        while (g_ascii_isprint(*text) && *text != *RUNNER_COMMAND && *text != ':')
            text++;
        g_string_append_len(out, start, text - start);
        if (!*text)
            break;
        const gunichar character = g_utf8_get_char_validated(text, -1);
        if (g_unichar_validate(character) && is_printable(character) &&
            !g_str_has_prefix(text, RUNNER_COMMAND) &&
            !(g_str_has_prefix(text, "::") && is_at_line_start(out))) {
            g_string_append_unichar(out, character);
            text = g_utf8_next_char(text);
        } else {
            g_string_append_printf(out, "\\x%02x", (guchar)*text++);
        }
    }
}

char *wl_printable(const char *text)
{
    GString *out = g_string_new(NULL);
    wl_append_printable(out, text);
    return g_string_free(out, FALSE);
}

static gboolean is_markup(const char *text, gsize at)
{
    switch (text[at]) {
    case '_':
        return at == 0 || !g_ascii_isalnum(text[at - 1]) || !g_ascii_isalnum(text[at + 1]);
    case ':': /* a bare URL */
        return text[at + 1] == '/';
    case '.':
        return at >= 3 && g_ascii_strncasecmp(text + at - 3, "www", 3) == 0;
    default:
        return strchr("\\`*[]<>|~&$#", text[at]) != NULL;
    }
}

void wl_append_markdown(GString *out, const char *text)
{
    g_autofree char *printable = wl_printable(text);
    for (gsize i = 0; printable[i]; i++) {
        if (is_markup(printable, i))
            g_string_append_c(out, '\\');
        g_string_append_c(out, printable[i]);
        /* Mail addresses, mentions and issue numbers are linked after escapes are undone. */
        if (printable[i] == '@' || (printable[i] == '#' && g_ascii_isdigit(printable[i + 1])))
            g_string_append(out, "&#8203;");
    }
}

void wl_append_json(GString *out, json_t *document)
{
    g_autofree char *text = json_dumps(document, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    g_auto(GStrv) parts = g_strsplit(text, RUNNER_COMMAND, -1);
    for (GStrv part = parts; *part; part++) {
        g_string_append(out, *part);
        g_string_append(out, part[1] ? "##\\u005B" : "\n");
    }
    json_decref(document);
}
