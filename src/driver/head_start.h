/* One named file is parsed while its build is read and its tree is searched. */
#pragma once

#include "driver/task.h"

void wl_take_head_start(WlRunContext *context);
