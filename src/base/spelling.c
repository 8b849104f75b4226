#include "base/spelling.h"

enum {
    LONGEST_WORD = 64
};

static gboolean alike(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b) || (strchr("-_ ", a) && strchr("-_ ", b));
}

/* Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`. */
static guint distance(const char *a, const char *b)
{
    const guint rows = strnlen(a, LONGEST_WORD), columns = strnlen(b, LONGEST_WORD);
    guint cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (guint i = 0; i <= rows; i++) {
        for (guint j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const guint replaced = cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]);
            guint best = MIN(replaced, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const char *wl_spelling_nearest(const char *word, const char *const *names)
{
    const gsize length = strlen(word);
    const char *nearest = NULL;
    guint least = G_MAXUINT;
    for (; *names; names++) {
        const guint edits = distance(word, *names);
        const gboolean close = edits <= MAX(1, MIN(length, strlen(*names)) * 2 / 5) ||
                               (length >= 3 && strcasestr(*names, word));
        if (close && edits < least) {
            nearest = *names;
            least = edits;
        }
    }
    return nearest;
}

char *wl_spelling_hint(const char *word, const char *const *names)
{
    const char *nearest = wl_spelling_nearest(word, names);
    return nearest ? g_strdup_printf("; did you mean %s?", nearest) : g_strdup("");
}
