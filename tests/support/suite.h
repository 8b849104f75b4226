#pragma once

#include <check.h>

/* Each test program defines this once. */
Suite *wl_test_suite(void);

/* The number in an environment variable, such as the rounds of a seeded test. */
int wl_test_setting(const char *variable, int otherwise);

/* Returns `present`. If that is false, says that `count` tests are skipped for lack of `what`, in a
 * form that scripts/test counts. */
int wl_test_requires(int present, const char *what, int count);
