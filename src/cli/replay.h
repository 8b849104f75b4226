/* A command whose inputs are all as they were prints what it did the last time. */
#pragma once

#include "cli/commands.h"

/* Runs `command` on `argv`, unless it can be replayed. */
WlExit wl_run_or_replay(WlExit (*command)(char **argv), char **argv);
