/* What the readers of build files share. Each reads a file, runs nothing, and says in nvcc's terms
 * how a build with no options would compile sources. What it cannot decide, it leaves out. */
#pragma once

#include "base/disk.h"

/* Reading one build file stops after it has produced this many bytes. */
#define WL_HINT_BUDGET (32 << 20)
#define WL_HINT_MAX_NESTING 32

typedef struct {
    /* Absolute paths, which may hold wildcards, or bare names of files. Without any, it holds for
     * whatever no other recipe does. */
    GPtrArray *sources;
    GPtrArray *words; /* of the command, the compiler first */
    gboolean for_cuda, for_host;
} WlRecipe;

/* Appends an empty one to `recipes`, which owns it. */
WlRecipe *wl_recipe_add(GPtrArray *recipes);
GPtrArray *wl_recipes_new(void);

/* Appends the words of a command line. */
void wl_words_add_line(GPtrArray *words, const char *line);

/* Appends a -gencode for each target of a list such as `80;86-real`. */
void wl_words_add_archs(GPtrArray *words, const char *list);

/* A build file's text, or what stands in for it, with lines that end in LF. Empty if it cannot be
 * read. The caller frees it. */
char *wl_hint_text(WlDisk *disk, const char *path);

/* Whether a build option, such as GPU or USE_CUDA, must be on for CUDA files to be built at all. */
gboolean wl_hint_is_cuda_switch(const char *name);
