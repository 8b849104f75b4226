#pragma once

/* The output of `warplint limits`. */

#include "driver/limit_rows.h"
#include "report/table.h"

/* `rows` holds WlLimitRows. */
void wl_print_limit_table(const WlPage *page, GArray *rows);
void wl_print_limit_json(GString *out, GArray *rows, const WlResults *results);
