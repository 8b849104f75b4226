/* Hands a task's facts to the results, with all that it left out. */
#pragma once

#include "driver/task.h"

void wl_task_deliver(WlTask *task);
