#include "mutate.h"

static gssize below(GRand *random, gsize limit)
{
    return g_rand_int_range(random, 0, (gint32)limit);
}

void wl_mutate(GString *text, GRand *random)
{
    static const char *const words[] = {
        "0",  "-1",   "4294967296", "9223372036854775807",
        "(",  ")",    "{",          "}",
        "[",  "]",    "<<<",        ">>>",
        ";",  ",",    "\"",         "'",
        "\\", "/*",   "\n#",        "\r",
        "\n", "\xFF", "$",          "=",
    };
    const gssize at = below(random, text->len + 1);
    const gssize length = below(random, MIN(text->len - at, 40) + 1);
    g_autofree char *part = g_memdup2(text->str + at, length + 1);
    switch (below(random, 8)) {
    case 0:
        g_string_truncate(text, at);
        break;
    case 1:
        g_string_erase(text, at, length);
        break;
    case 2:
        g_string_insert_len(text, at, part, length);
        break;
    case 3:
        g_string_erase(text, at, length);
        g_string_insert_len(text, below(random, text->len + 1), part, length);
        break;
    case 4:
        g_string_erase(text, at, MIN(length, 1));
        g_string_insert_c(text, at, (char)below(random, 256));
        break;
    default:
        g_string_erase(text, at, MIN(length, 2));
        g_string_insert(text, at, words[below(random, G_N_ELEMENTS(words))]);
    }
}
