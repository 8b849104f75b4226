/* What a unit needs from other files: a summary of its IR, small enough to load on every run. */
#pragma once

#include "ir/translation.h"

typedef enum {
    WL_WANT_DEVICE_CODE, /* a kernel or device function that it uses and does not define */
    WL_WANT_VALUE,       /* a host function, defined elsewhere, whose result may reach a launch */
    WL_WANT_CALLERS,     /* a function that other files can call, and that reaches a launch */
    WL_WANT_OPT_INS,     /* a kernel that it launches with dynamic bytes, and others can name */
} WlWantKind;

typedef enum {
    WL_WANT_METHOD = 1 << 0,
    WL_WANT_CONSTRUCTOR = 1 << 1,
    WL_WANT_VIRTUAL = 1 << 2,
    WL_WANT_INLINE = 1 << 3,       /* each caller that sees it has a copy of its own */
    WL_WANT_INSTANCE = 1 << 4,     /* of a template */
    WL_WANT_TAKES_VALUES = 1 << 5, /* a caller's arguments may reach the launch */
} WlWantFlags;

/* Overloads and instantiations share one. */
typedef struct {
    guint16 kind, flags;
    WlString base_name;
} WlWant;

typedef struct {
    WlTables tables;
    GArray *rows; /* of WlWant */
} WlWants;

WlWants *wl_wants_new(const WlTranslation *translation);
void wl_wants_free(WlWants *wants);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlWants, wl_wants_free)

GBytes *wl_wants_save(const WlWants *wants);

/* NULL if `bytes` are not saved wants. */
WlWants *wl_wants_load(GBytes *bytes);
