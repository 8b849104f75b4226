/* A command's options, in the sections in which --help lists them. */
#pragma once

#include <glib.h>

typedef struct WlHelp WlHelp;

WlHelp *wl_help_new(void);
void wl_help_free(WlHelp *help);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlHelp, wl_help_free)

/* Copies the entries, up to one without a name. Those of one title are listed together. */
void wl_help_add(WlHelp *help, const char *title, const GOptionEntry *entries);

/* Of GOptionEntry, with a zeroed one after them. */
const GArray *wl_help_entries(const WlHelp *help);

/* The completion scripts are generated from this text. */
void wl_help_print(GString *out, const WlHelp *help);
