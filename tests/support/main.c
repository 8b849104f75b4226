#include "suite.h"

#include <glib.h>

int wl_test_setting(const char *variable, int otherwise)
{
    const char *text = g_getenv(variable);
    return text ? (int)g_ascii_strtoll(text, NULL, 10) : otherwise;
}

int wl_test_requires(int present, const char *what, int count)
{
    if (!present)
        g_print("Skipped: %d, for lack of %s\n", count, what);
    return present;
}

int main(void)
{
    /* Check's default of four seconds would time the sanitizers; meson's timeout catches hangs. */
    g_setenv("CK_DEFAULT_TIMEOUT", "0", FALSE);
    /* As in a worker. On a thread of its own, libclang swaps a signal stack that ASan must free. */
    g_setenv("LIBCLANG_NOTHREADS", "1", TRUE);

    SRunner *runner = srunner_create(wl_test_suite());
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed > 0;
}
