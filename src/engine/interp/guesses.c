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
};

gboolean wl_name_suggests(const char *name, WlGuess guess)
{
    return name && wl_regex_matches(patterns[guess], name);
}
