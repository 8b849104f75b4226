/* Profiler control. */
#pragma once
#include <driver_types.h>

__WL_C_BEGIN
__WL_RUNTIME cudaProfilerStart(void), cudaProfilerStop(void);
__WL_C_END
