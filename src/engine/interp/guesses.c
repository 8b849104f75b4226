#include "engine/interp/guesses.h"

#include "base/regex.h"

static const char *const patterns[] = {
    [WL_GUESS_ENDS_PROGRAM] =
        "(?i)^(?!.*(check|get|last|warn)).*"
        "(fatal|abort|panic|throw|raise|fail|exit|err|(\\b|_)(die|quit|bail))",
    [WL_GUESS_CHECKS_ERROR] = "(?i)check|error",
    [WL_GUESS_SETS_DEVICE] = "(?i)device|gpu",
    [WL_GUESS_DEVICE_LIMIT] = "(?i)opt_?in|(max|avail|limit|per_?block|device).*(s(h|hared_?)?mem|"
                              "shared|threads|block|grid)|"
                              "(s(h|hared_?)?mem|shared|threads|block|grid).*(max|avail|limit|"
                              "capacity|budget|per_?block)",
    [WL_GUESS_CAPABILITY] = "(?i)(^|[_:.>])(cc|sm|gpu)\\d*($|_)|arch|major|minor|capab|sm_?ver|"
                            "volta|turing|ampere|hopper|blackwell",
    [WL_GUESS_SM_COUNT] = "(?i)(num_?sms?|sm_?count|(\\b|_)nsm)\\b|multi_?processor",
};

/* Every case of a launch asks about the same few names, so the answers are kept. */
gboolean wl_name_suggests(const char *name, WlGuess guess)
{
    static GHashTable *answers[G_N_ELEMENTS(patterns)];
    if (!name)
        return FALSE;
    if (!answers[guess])
        answers[guess] = g_hash_table_new(g_str_hash, g_str_equal);
    gpointer answer = NULL;
    if (!g_hash_table_lookup_extended(answers[guess], name, NULL, &answer)) {
        answer = GINT_TO_POINTER(wl_regex_matches(patterns[guess], name));
        g_hash_table_insert(answers[guess], g_strdup(name), answer);
    }
    return answer != NULL;
}
