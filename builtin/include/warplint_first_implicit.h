/* clang makes an explicit instantiation where it is written, and the implicit ones at the end of the
 * unit, in the order of their first uses. This one comes first, and so shows where they begin. */
#ifndef __WL_FIRST_IMPLICIT_H
#define __WL_FIRST_IMPLICIT_H
#pragma clang system_header

template <int> void __wl_first_implicit() {}
static void (*const __wl_first_use)() = __wl_first_implicit<0>;

#endif
