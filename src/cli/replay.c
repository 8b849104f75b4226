#include "cli/replay.h"

#include "base/journal.h"
#include "base/timer.h"
#include "cli/console.h"
#include "driver/session.h"
#include "frontend/parse.h"
#include "index/walk.h"
#include "report/output.h"

#include <unistd.h>

/* The digest of the surroundings, the journal, the transcript and the status. */
#define ENTRY_FORMAT "((tt)@ay@a(bay)i)"
#define ENTRY_TYPE "((tt)aya(bay)i)"

static WlDigest key_of(char **argv)
{
    g_autofree char *folder = g_get_current_dir();
    return wl_digest_of_variant(g_variant_new("(s^ay^aay)", "replay", folder, argv));
}

/* A shell changes these by itself. */
static gboolean is_incidental(const char *variable)
{
    return g_str_has_prefix(variable, "_=") || g_str_has_prefix(variable, "OLDPWD=") ||
           g_str_has_prefix(variable, "SHLVL=");
}

/* All that a run depends on, other than its arguments and its journal. */
static WlDigest digest_surroundings(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **variable = environ; *variable; variable++)
        if (!is_incidental(*variable))
            g_string_append_len(text, *variable, (gssize)strlen(*variable) + 1);
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        const WlOutput output = wl_output_for(descriptor, WL_COLOUR_AUTO);
        g_string_append_printf(text, "%d %u\n", output.terminal, output.width);
    }
    g_autofree char *installed = wl_parser_environment(TRUE);
    g_string_append_printf(text, "%u %s", geteuid(), installed);
    return wl_digest_of(text->str, text->len);
}

static gboolean replay(GBytes *saved, WlDigest surroundings, WlExit *status)
{
    g_autoptr(GVariant) entry =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(ENTRY_TYPE), saved, FALSE));
    g_autoptr(GVariant) packed = NULL;
    g_autoptr(GVariant) transcript = NULL;
    WlDigest then;
    gint32 last_status;
    g_variant_get(entry, ENTRY_FORMAT, &then.low, &then.high, &packed, &transcript, &last_status);
    g_autoptr(GBytes) journal = g_variant_get_data_as_bytes(packed);
    if (!wl_digest_equal(then, surroundings) || !wl_journal_holds(journal, wl_walk_hash_ignored))
        return FALSE;
    g_auto(WlTimer) timer = wl_timer_start("replay");
    *status = wl_console_replay(transcript, last_status);
    return TRUE;
}

WlExit wl_run_or_replay(WlExit (*command)(char **argv), char **argv)
{
    if (g_strv_contains((const char *const *)argv, "--no-cache"))
        return command(argv);
    g_autofree char *folder = wl_cache_folder();
    g_autoptr(WlCache) cache = wl_cache_new(folder);
    const WlDigest key = key_of(argv), surroundings = digest_surroundings();
    g_autoptr(GBytes) saved = wl_cache_get(cache, key);
    WlExit status;
    if (saved && replay(saved, surroundings, &status))
        return status;

    wl_journal_open(folder);
    wl_console_begin_transcript();
    status = command(argv);
    g_autoptr(GBytes) journal = wl_journal_finish();
    g_autoptr(GVariant) transcript = g_variant_ref_sink(wl_console_end_transcript());
    if (journal && status != WL_EXIT_FAILURE) {
        g_autoptr(GVariant) entry = g_variant_ref_sink(
            g_variant_new(ENTRY_FORMAT, surroundings.low, surroundings.high,
                          g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, journal, TRUE),
                          transcript, status));
        g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(entry);
        wl_cache_prepare(cache);
        wl_cache_put(cache, key, bytes);
    }
    return status;
}
