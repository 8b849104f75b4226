#include "text/lines.h"

#include "base/files.h"
#include "text/lexer.h"

struct WlLines {
    GBytes *bytes;
    const char *text;
    GArray *starts; /* of gsize: each line's offset, then the text's size */
};

static gboolean ends_line(const char *character, const char *end)
{
    return *character == '\n' ||
           (*character == '\r' && (character + 1 == end || character[1] != '\n'));
}

WlLines *wl_lines_new(GBytes *text)
{
    WlLines *lines = g_new(WlLines, 1);
    gsize size = 0, offset = 0;
    const char *data = g_bytes_get_data(text, &size);
    *lines = (WlLines){g_bytes_ref(text), size ? data : "", g_array_new(FALSE, FALSE, sizeof size)};
    g_array_append_val(lines->starts, offset);
    while (offset < size) {
        if (ends_line(data + offset++, data + size))
            g_array_append_val(lines->starts, offset);
    }
    g_array_append_val(lines->starts, size);
    return lines;
}

void wl_lines_free(WlLines *lines)
{
    if (!lines)
        return;
    g_bytes_unref(lines->bytes);
    g_array_unref(lines->starts);
    g_free(lines);
}

static gboolean has_line(const WlLines *lines, guint line)
{
    return line >= 1 && line < lines->starts->len;
}

static const char *line_of(const WlLines *lines, guint line, gsize *length)
{
    *length = 0;
    if (!has_line(lines, line))
        return "";
    const gsize *starts = &g_array_index(lines->starts, gsize, line - 1);
    const char *text = lines->text + starts[0];
    *length = starts[1] - starts[0];
    while (*length && (text[*length - 1] == '\n' || text[*length - 1] == '\r'))
        --*length;
    return text;
}

char *wl_lines_text(const WlLines *lines, guint line)
{
    gsize length;
    const char *text = line_of(lines, line, &length);
    return g_strndup(text, length);
}

const char *wl_lines_ending(const WlLines *lines)
{
    gsize length;
    const char *text = line_of(lines, 1, &length);
    return has_line(lines, 2) && text[length] == '\r' ? "\r\n" : "\n";
}

WlPosition wl_lines_position(const WlLines *lines, gsize offset)
{
    const gsize *starts = &g_array_index(lines->starts, gsize, 0);
    guint low = 0, high = lines->starts->len - 1;
    while (high - low > 1) {
        const guint middle = low + (high - low) / 2;
        *(starts[middle] <= offset ? &low : &high) = middle;
    }
    return (WlPosition){low + 1, offset - starts[low] + 1};
}

gsize wl_lines_start(const WlLines *lines, guint line)
{
    return g_array_index(lines->starts, gsize,
                         has_line(lines, line) ? line - 1 : lines->starts->len - 1);
}

gssize wl_lines_offset(const WlLines *lines, WlPosition position)
{
    gsize length;
    const char *text = line_of(lines, position.line, &length);
    if (!has_line(lines, position.line) || position.column < 1 || position.column > length + 1)
        return -1;
    return text - lines->text + position.column - 1;
}

guint wl_lines_name_end(const WlLines *lines, WlPosition position)
{
    gsize length;
    const char *text = line_of(lines, position.line, &length);
    const gsize start = MAX(position.column, 1) - 1;
    gsize end = start;
    while (end < length) {
        if (wl_is_name_part(text[end]))
            end++;
        else if (end + 1 < length && text[end] == ':' && text[end + 1] == ':')
            end += 2;
        else
            break;
    }
    return end + 1 + (end == start && start < length);
}

guint wl_lines_utf16_column(const WlLines *lines, WlPosition position)
{
    gsize length;
    const char *text = line_of(lines, position.line, &length);
    const gsize wanted = MAX(position.column, 1) - 1, present = MIN(wanted, length);
    g_autofree char *before = g_utf8_make_valid(text, (gssize)present);
    const gboolean has_bom = position.line == 1 && g_str_has_prefix(before, WL_BOM);
    guint column = 1 + (wanted - present) - has_bom;
    for (const char *next = before; *next; next = g_utf8_next_char(next))
        column += g_utf8_get_char(next) > 0xFFFF ? 2 : 1;
    return column;
}

WlPosition wl_position_after(WlPosition start, const char *text)
{
    for (const char *end = text + strlen(text); text < end; text++)
        start = ends_line(text, end) ? (WlPosition){start.line + 1, 1}
                                     : (WlPosition){start.line, start.column + 1};
    return start;
}
