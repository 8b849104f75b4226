/* What a unit needs from other files: a summary of its IR, small enough to load on every run. */
#pragma once

#include "ir/translation.h"

typedef enum {
    WL_DEPENDENCY_DEVICE_CODE, /* a kernel or device function that it uses and does not define */
    WL_DEPENDENCY_VALUE,   /* a host function, defined elsewhere, whose result may reach a launch */
    WL_DEPENDENCY_CALLERS, /* a function that other files can call, and that reaches a launch */
    WL_DEPENDENCY_OPT_INS, /* a kernel that it launches with dynamic bytes, and others can name */
} WlDependencyKind;

typedef enum {
    WL_DEPENDENCY_METHOD = 1 << 0,
    WL_DEPENDENCY_CONSTRUCTOR = 1 << 1,
    WL_DEPENDENCY_VIRTUAL = 1 << 2,
    WL_DEPENDENCY_INLINE = 1 << 3,       /* each caller that sees it has a copy of its own */
    WL_DEPENDENCY_INSTANCE = 1 << 4,     /* of a template */
    WL_DEPENDENCY_TAKES_VALUES = 1 << 5, /* a caller's arguments may reach the launch */
    WL_DEPENDENCY_IMPLICIT = 1 << 6,     /* a unit that sees its definition instantiates its own */
} WlDependencyFlags;

/* Overloads and instantiations share one. */
typedef struct {
    guint16 kind, flags;
    WlString base_name;
    WlPlace place;
    guint32 size_parameters; /* see WlSliceRow */
} WlDependency;

typedef struct {
    WlTables tables;
    GArray *rows; /* of WlDependency */
} WlDependencies;

WlDependencies *wl_dependencies_new(const WlTranslation *translation);
void wl_dependencies_free(WlDependencies *dependencies);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlDependencies, wl_dependencies_free)

GBytes *wl_dependencies_save(const WlDependencies *dependencies);

/* NULL if `bytes` are not saved dependencies. */
WlDependencies *wl_dependencies_load(GBytes *bytes);
