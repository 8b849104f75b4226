/* Findings as text, in each format. Printers append to a string and never write to a stream. */
#pragma once

#include "driver/results.h"

typedef enum {
    WL_FORMAT_TEXT,
    WL_FORMAT_CONCISE,
    WL_FORMAT_JSON,
    WL_FORMAT_SARIF,
    WL_FORMAT_GITHUB,
    WL_FORMAT_GITLAB,
    WL_FORMAT_MARKDOWN,
} WlFormat;

/* The error names the nearest valid format. */
gboolean wl_format_parse(const char *name, WlFormat *format, GError **error);

/* For a command that has only text, JSON and Markdown. `name` may be NULL, for text. */
gboolean wl_format_parse_tabular(const char *name, WlFormat *format, GError **error);

typedef enum {
    WL_COLOUR_AUTO,
    WL_COLOUR_ALWAYS,
    WL_COLOUR_NEVER,
} WlColourChoice;

/* Where the output goes. All zero is a pipe. */
typedef struct {
    gboolean terminal; /* a person reads it, so source lines and carets are shown */
    gboolean colour;
    guint width; /* in columns; 0 if it is no terminal */
    /* The top of the repository, where the paths of CI formats start; NULL: the working folder. */
    const char *root;
} WlOutput;

/* Heeds NO_COLOR and TERM=dumb. */
WlOutput wl_output_for(int descriptor, WlColourChoice colour);

void wl_print_findings(GString *out, const WlResults *results, WlFormat format,
                       const WlOutput *output);

/* How many findings each rule has, as a table or as JSON. */
void wl_print_statistics(GString *out, const WlResults *results, WlFormat format,
                         const WlOutput *output);

/* Appends the findings as Markdown to the file that $GITHUB_STEP_SUMMARY names, if it names one.
 * It goes with WL_FORMAT_GITHUB, whose annotations are capped. */
gboolean wl_write_step_summary(const WlResults *results, const WlOutput *output, GError **error);

/* Appends a diff of wl_fix_diff(): as it is to a pipe, coloured and printable to a terminal. */
void wl_print_diff(GString *out, const GString *diff, const WlOutput *output);

/* One line, with its newline: the counts, the targets and where they came from. */
void wl_print_closing_line(GString *out, const WlResults *results, const WlOutput *output);

/* The same: how far the launches were checked, and what was not read. */
void wl_print_coverage_line(GString *out, const WlResults *results);

/* A unit's targets and where they came from. The caller frees it. */
char *wl_describe_targets(const WlUnit *unit);

/* Appends text from outside, such as a file name or an error that holds one, so that it stays on
 * one line and cannot steer a terminal. */
void wl_append_printable(GString *out, const char *text);
