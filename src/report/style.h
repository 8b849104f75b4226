/* Colour, widths and figures for people to read. */
#pragma once

#include "report/output.h"

/* Parameters of the terminal's "select graphic rendition". */
#define WL_STYLE_PLAIN ""
#define WL_STYLE_BOLD "1"
#define WL_STYLE_DIM "2"
#define WL_STYLE_RED "1;31"
#define WL_STYLE_GREEN "1;32"
#define WL_STYLE_YELLOW "1;33"
#define WL_STYLE_CYAN "1;36"

const char *wl_level_style(WlLevel level);

/* Appends text that is printable already. */
void wl_append_styled(GString *out, const WlOutput *output, const char *style, const char *text);

/* The screen cells of printable text. */
guint wl_text_width(const char *text);

void wl_append_repeated(GString *out, const char *text, guint count);

/* The columns that a table or a chart may fill. */
guint wl_page_width(const WlOutput *output);

/* Appends printable text as lines that fit the page, broken at spaces. */
void wl_append_wrapped(GString *out, const WlOutput *output, const char *style, guint indent,
                       const char *text);

/* Held by value, so that it can stand among the arguments of a printf. */
typedef struct {
    char text[64];
} WlFigure;

/* `49,152` */
WlFigure wl_figure(gint64 number);

/* `1 block`, `1,024 blocks`, `2 launches` */
WlFigure wl_count(gint64 number, const char *noun);

/* `66%`, as wl_whole_percent() rounds */
WlFigure wl_percent(double fraction);

/* `256`, `32..1,024`, `1..` or `?` */
WlFigure wl_range_figure(WlRange range);
