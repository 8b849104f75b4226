#include "base/json.h"

#include "base/paths.h"

json_t *wl_json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *wl_json_texts(const GPtrArray *texts)
{
    json_t *array = json_array();
    for (guint i = 0; i < texts->len; i++)
        json_array_append_new(array, wl_json_text(texts->pdata[i]));
    return array;
}

json_t *wl_json_path(const char *path, const char *folder)
{
    g_autofree char *relative = wl_relative_path(path, folder);
    return wl_json_text(relative);
}
