#include "project/toolkit.h"

#include "base/files.h"
#include "base/regex.h"

#define MAX_HEADER_BYTES (4 << 20)

/* The release notes of CUDA 12.1 raise the limit from this to 32,764 bytes. */
#define OLD_PARAMETER_BYTES 4096
#define LARGE_PARAMETERS_SINCE 12010
#define LARGE_PARAMETERS_FROM_ARCH 700

static guint group_number(const WlRegexSearch *match, guint group)
{
    g_autofree char *text = wl_regex_text(match, group);
    return g_ascii_strtoull(text, NULL, 10);
}

guint wl_toolkit_version_by_name(const char *folder)
{
    g_autoptr(WlRegexSearch) match =
        wl_regex_first("(?i)cuda[-_/]?v?(\\d{1,2})\\.(\\d)\\b", folder);
    return match ? group_number(match, 1) * 1000 + group_number(match, 2) * 10 : 0;
}

guint wl_toolkit_version(const char *folder)
{
    static const char *const headers[] = {"include/cuda_runtime_api.h",
                                          "targets/x86_64-linux/include/cuda_runtime_api.h",
                                          "targets/sbsa-linux/include/cuda_runtime_api.h"};
    for (guint i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_autofree char *path = g_build_filename(folder, headers[i], NULL);
        g_autofree char *text = wl_file_read_text(path, MAX_HEADER_BYTES, NULL, NULL);
        g_autoptr(WlRegexSearch) match =
            text ? wl_regex_first("#define CUDART_VERSION\\s++(\\d{4,5})\\b", text) : NULL;
        if (match)
            return group_number(match, 1);
    }
    return wl_toolkit_version_by_name(folder);
}

gboolean wl_toolkit_limits_parameters(guint version, const WlTarget *target)
{
    return version && version < LARGE_PARAMETERS_SINCE &&
           target->arch >= LARGE_PARAMETERS_FROM_ARCH;
}

void wl_toolkit_limit(guint version, GArray *targets)
{
    for (guint i = 0; i < targets->len; i++) {
        WlTarget *target = &g_array_index(targets, WlTarget, i);
        if (wl_toolkit_limits_parameters(version, target))
            target->param_bytes = MIN(target->param_bytes, OLD_PARAMETER_BYTES);
    }
}
