/* The macros in which the other built-in headers are written. */
#pragma once
#include <stddef.h>
#include <warplint_qualifiers.h>

/* The toolkit's version. The parser defines it where the build names another. */
#ifndef __WL_TOOLKIT
#define __WL_TOOLKIT 13000
#endif

/* Library functions are callable from both sides: device code is parsed in host mode too. */
#define __WL_FN __host__ __device__
/* A constexpr body survives a parse that skips function bodies. */
#ifdef __cplusplus
#define __WL_INLINE __WL_FN constexpr
#define __WL_DEFAULT(value) = value
#define __WL_C_BEGIN extern "C" {
#define __WL_C_END }
#define __WL_UNCHECKED (...) /* the parameters of a call that no rule looks into */
#else
#define __WL_INLINE static __inline__
#define __WL_DEFAULT(value)
#define __WL_C_BEGIN
#define __WL_C_END
#define __WL_UNCHECKED ()
#endif
/* For what only some targets or toolkits have, so that projects define it themselves: an ordinary
 * function neither clashes with a template nor loses to it. */
#define __WL_WEAK template <int = 0> __WL_FN
#define __WL_INEXACT __attribute__((annotate("wl_inexact")))
#define __WL_ALIGNED(bytes) __attribute__((aligned(bytes)))
#define __WL_RUNTIME __WL_FN cudaError_t

#define __builtin_align__(bytes) __align__(bytes)
#define __device_builtin__
#define __cudart_builtin__
#define CUDARTAPI
#define CUDART_CB
