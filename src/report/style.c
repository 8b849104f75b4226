#include "report/style.h"

#include "hardware/occupancy.h"
#include <math.h>

enum {
    PAGE_WIDTH = 100,
    NARROWEST_PAGE = 40,
};

const char *wl_level_style(WlLevel level)
{
    static const char *const styles[] = {
        [WL_LEVEL_ADVICE] = WL_STYLE_CYAN,
        [WL_LEVEL_WARNING] = WL_STYLE_YELLOW,
        [WL_LEVEL_ERROR] = WL_STYLE_RED,
    };
    return styles[level];
}

void wl_append_styled(GString *out, const WlOutput *output, const char *style, const char *text)
{
    if (output->colour && *style && *text)
        g_string_append_printf(out, "\033[%sm%s\033[0m", style, text);
    else
        g_string_append(out, text);
}

guint wl_text_width(const char *text)
{
    guint width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar character = g_utf8_get_char(text);
        if (!g_unichar_iszerowidth(character))
            width += g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

void wl_append_repeated(GString *out, const char *text, guint count)
{
    while (count--)
        g_string_append(out, text);
}

guint wl_page_width(const WlOutput *output)
{
    return output->width ? MAX(output->width, NARROWEST_PAGE) : PAGE_WIDTH;
}

void wl_append_wrapped(GString *out, const WlOutput *output, const char *style, guint indent,
                       const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autoptr(GString) line = g_string_new(NULL);
    guint width = indent;
    for (GStrv word = words; *word; word++) {
        g_string_append(line, *word);
        width += wl_text_width(*word) + 1;
        /* A line that starts with `::` would be a command to GitHub's runner. */
        if (word[1] && (width + wl_text_width(word[1]) <= wl_page_width(output) || !*word[1] ||
                        strstr(word[1], "::") == word[1])) {
            g_string_append_c(line, ' ');
            continue;
        }
        wl_append_repeated(out, " ", indent);
        wl_append_styled(out, output, style, line->str);
        g_string_append_c(out, '\n');
        g_string_truncate(line, 0);
        width = indent;
    }
}

WlFigure wl_figure(gint64 number)
{
    char digits[24];
    const int length = g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, number);
    WlFigure figure = {0};
    char *next = figure.text;
    for (int i = 0; i < length; i++) {
        if (i > (number < 0) && (length - i) % 3 == 0)
            *next++ = ',';
        *next++ = digits[i];
    }
    return figure;
}

WlFigure wl_count(gint64 number, const char *noun)
{
    WlFigure figure;
    const char *plural = g_str_has_suffix(noun, "ch") ? "es" : "s";
    g_snprintf(figure.text, sizeof figure.text, "%s %s%s", wl_figure(number).text, noun,
               number == 1 ? "" : plural);
    return figure;
}

WlFigure wl_percent(double fraction)
{
    WlFigure figure;
    g_snprintf(figure.text, sizeof figure.text, "%d%%", wl_whole_percent(fraction));
    return figure;
}

WlFigure wl_range_figure(WlRange range)
{
    /* An end that only an integer type sets tells the reader nothing. */
    const gboolean has_min = range.min > G_MININT32, has_max = range.max < G_MAXINT32;
    if (range.min == range.max)
        return wl_figure(range.min);
    if (!has_max && range.min <= 0)
        return (WlFigure){"?"};
    WlFigure figure;
    g_snprintf(figure.text, sizeof figure.text, "%s..%s", has_min ? wl_figure(range.min).text : "",
               has_max ? wl_figure(range.max).text : "");
    return figure;
}
