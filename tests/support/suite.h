#pragma once

#include <check.h>

/* Each test program defines this once. */
Suite *wl_test_suite(void);
