/* The names of kernels, in forms on which nvcc and libclang agree. */
#pragma once

#include <glib.h>
#include <string.h>

/* From the strictest to the loosest. */
typedef enum {
    /* The symbol, less what each compiler adds for internal linkage. */
    WL_NAME_MANGLED,
    /* Demangled, less the inline namespaces by which a library's releases differ. */
    WL_NAME_DEMANGLED,
    /* A template's name and arguments alone, since the two mangle dependent types differently. */
    WL_NAME_INSTANCE,
    WL_NAME_FORMS,
} WlNameForm;

/* NULL if the symbol has no such form. The caller frees it. */
char *wl_kernel_name(const char *symbol, WlNameForm form);

/* `run` for `ns::Class::run`. */
static inline const char *wl_unqualified_name(const char *qualified)
{
    const char *colon = strrchr(qualified, ':');
    return colon ? colon + 1 : qualified;
}
