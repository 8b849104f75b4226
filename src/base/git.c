#include "base/git.h"

#include "base/error.h"
#include "base/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* PATH without the entries through which `folder` could supply a program: those inside it, and
 * empty or relative ones, which start at the working folder. */
static char *safe_search_path(const char *folder)
{
    const char *path = g_getenv("PATH");
    g_auto(GStrv) entries = g_strsplit(path ? path : "/usr/bin:/bin", ":", -1);
    GString *kept = g_string_new(NULL);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *real = g_path_is_absolute(*entry) ? realpath(*entry, NULL) : NULL;
        if (real && !wl_path_below(folder, real))
            g_string_append_printf(kept, "%s%s", kept->len ? ":" : "", *entry);
    }
    return g_string_free(kept, FALSE);
}

/* A hook inherits variables that name its own repository and index. Those that only say where the
 * user's settings are, such as safe.directory, stay. */
static char **safe_environment(const char *search_path)
{
    g_auto(GStrv) names = g_listenv();
    char **environment = g_get_environ();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "GIT_") && !g_str_has_prefix(*name, "GIT_CONFIG_") &&
            !g_str_equal(*name, "GIT_EXEC_PATH"))
            environment = g_environ_unsetenv(environment, *name);
    /* A partial clone would fetch through whatever command its settings name. */
    environment = g_environ_setenv(environment, "GIT_ALLOW_PROTOCOL", "", TRUE);
    environment = g_environ_setenv(environment, "GIT_NO_LAZY_FETCH", "1", TRUE);
    environment = g_environ_setenv(environment, "GIT_OPTIONAL_LOCKS", "0", TRUE);
    environment = g_environ_setenv(environment, "PATH", search_path, TRUE);
    return g_environ_setenv(environment, "LC_ALL", "C", TRUE);
}

static char **safe_command(const char *folder, const char *const *arguments)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, "git", "-C", folder, "--no-pager", "-c",
                            "core.fsmonitor=", "-c", "core.hooksPath=/dev/null", NULL);
    for (; *arguments; arguments++)
        g_strv_builder_add(command, *arguments);
    return g_strv_builder_end(command);
}

/* The streams are files without a name: unlike pipes, they cannot fill up and block. */
static int open_stream(GBytes *contents, GError **error)
{
    g_autofree char *path = NULL;
    const int stream = g_file_open_tmp("warplint-XXXXXX", &path, error);
    if (stream < 0)
        return -1;
    unlink(path);
    gsize size = 0;
    const void *data = contents ? g_bytes_get_data(contents, &size) : NULL;
    if (size > 0 && pwrite(stream, data, size, 0) != (gssize)size) {
        g_set_error(error, WL_ERROR, WL_ERROR_SYSTEM, "%s: cannot be written", path);
        close(stream);
        return -1;
    }
    return stream;
}

static GBytes *read_stream(int stream, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(stream, FALSE, error);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static void complain(const char *folder, int stream, GError **error)
{
    char line[512] = "";
    if (pread(stream, line, sizeof line - 1, 0) <= 0)
        g_strlcpy(line, "failed", sizeof line);
    line[strcspn(line, "\n")] = '\0';
    g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s: git: %s", folder, line);
}

static GBytes *run_on_streams(const char *folder, const char *const *arguments, const int *streams,
                              GError **error)
{
    g_autofree char *search_path = safe_search_path(folder);
    if (!*search_path) {
        g_set_error(error, WL_ERROR, WL_ERROR_SYSTEM,
                    "%s: git was not run, since PATH names no folder outside this one", folder);
        return NULL;
    }
    g_auto(GStrv) command = safe_command(folder, arguments);
    g_auto(GStrv) environment = safe_environment(search_path);
    GPid child = 0;
    if (!g_spawn_async_with_fds(NULL, command, environment,
                                G_SPAWN_SEARCH_PATH_FROM_ENVP | G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                                NULL, &child, streams[0], streams[1], streams[2], error))
        return NULL;
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (status == 0)
        return read_stream(streams[1], error);
    complain(folder, streams[2], error);
    return NULL;
}

GBytes *wl_git_run(const char *folder, const char *const *arguments, GBytes *input, GError **error)
{
    int streams[3];
    guint count = 0;
    while (count < 3 && (streams[count] = open_stream(count ? NULL : input, error)) >= 0)
        count++;
    GBytes *output = count == 3 ? run_on_streams(folder, arguments, streams, error) : NULL;
    while (count > 0)
        close(streams[--count]);
    return output;
}
