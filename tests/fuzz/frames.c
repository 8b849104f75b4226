/* Any bytes as the language server's input, arriving in pieces whose size the first byte sets. */
#include "lsp/frames.h"
#include "fuzz.h"

/* The bodies, each after its size, up to the first error. */
static GString *bodies_of(const guint8 *data, gsize size, gsize piece)
{
    GString *bodies = g_string_new(NULL);
    g_autoptr(GByteArray) arrived = g_byte_array_new();
    g_autoptr(GError) error = NULL;
    for (gsize done = 0; done < size && !error; done += piece) {
        g_byte_array_append(arrived, data + done, MIN(piece, size - done));
        for (GBytes *body; (body = wl_frame_take(arrived, &error)); g_bytes_unref(body)) {
            gsize length;
            const char *bytes = g_bytes_get_data(body, &length);
            g_string_append_printf(bodies, "%zu:", length);
            g_string_append_len(bodies, bytes, (gssize)length);
        }
    }
    return bodies;
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    if (size == 0)
        return 0;
    g_autoptr(GString) whole = bodies_of(data + 1, size - 1, size);
    g_autoptr(GString) pieced = bodies_of(data + 1, size - 1, (gsize)data[0] + 1);
    g_assert_true(g_string_equal(whole, pieced));
    return 0;
}
