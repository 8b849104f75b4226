/* The file is in LLVM's bitstream format (llvm.org/docs/BitCodeFormat.html). The numbers of clang's
 * block and record are from its ASTBitCodes.h, and its reader passes over a record that it does not
 * know. */
#include "frontend/pch/deferred.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    END_BLOCK,
    ENTER_SUBBLOCK,
    DEFINE_ABBREV,
    UNABBREV_RECORD,
    FIRST_ABBREV
};

typedef enum {
    LITERAL,
    FIXED,
    VBR,
    ARRAY,
    CHAR6,
    BLOB
} Encoding;

enum {
    MAGIC = 'C' | 'P' << 8 | 'C' << 16 | 'H' << 24,
    TOP_ID_WIDTH = 2,
    AST_BLOCK = 8,
    DECLS_TO_CHECK_FOR_DEFERRED_DIAGS = 64,
    /* The twelve bits of the code 1023, which is as long and means nothing. */
    UNKNOWN_CODE_BITS = 0x7ff,
};

typedef struct {
    const guint8 *bytes;
    guint64 at, end; /* in bits */
} Stream;

typedef struct {
    Encoding encoding;
    guint width;
} Operand;

/* Past the end, all bits are 0. */
static guint64 read_fixed(Stream *s, guint width)
{
    guint64 value = 0;
    for (guint i = 0; i < MIN(width, 64) && s->at < s->end; i++, s->at++)
        value |= (guint64)(s->bytes[s->at / 8] >> s->at % 8 & 1) << i;
    return value;
}

static guint64 read_vbr(Stream *s, guint width)
{
    const guint64 more = G_GUINT64_CONSTANT(1) << (CLAMP(width, 2, 32) - 1);
    guint64 value = 0, chunk = more;
    for (guint64 scale = 1; chunk & more; scale *= more) {
        chunk = read_fixed(s, width);
        value += (chunk & (more - 1)) * scale;
    }
    return value;
}

/* Aligns to a word before and after. */
static void skip_bytes(Stream *s, guint64 count)
{
    s->at = MIN((s->at + 31) / 32 * 32 + (MIN(count, s->end) + 3) / 4 * 32, s->end);
}

/* Gives the width of the ids in the block if it is the AST's. Skips any other, and gives 0. */
static guint enter_block(Stream *s)
{
    const guint64 id = read_vbr(s, 8);
    const guint width = read_vbr(s, 4);
    skip_bytes(s, 0);
    const guint64 words = read_fixed(s, 32);
    skip_bytes(s, id == AST_BLOCK ? 0 : 4 * words);
    return id == AST_BLOCK ? width : 0;
}

static GArray *read_abbreviation(Stream *s)
{
    GArray *operands = g_array_new(FALSE, FALSE, sizeof(Operand));
    for (guint64 count = read_vbr(s, 5); count > 0 && s->at < s->end; count--) {
        Operand operand = {read_fixed(s, 1) ? LITERAL : (Encoding)read_fixed(s, 3), 6};
        if (operand.encoding <= VBR)
            operand.width = read_vbr(s, operand.encoding == LITERAL ? 8 : 5);
        g_array_append_val(operands, operand);
    }
    return operands;
}

static void skip_scalars(Stream *s, Operand operand, guint64 count)
{
    for (count = MIN(count, s->end); count > 0 && operand.encoding != LITERAL && s->at < s->end;
         count--)
        (operand.encoding == VBR ? read_vbr : read_fixed)(s, operand.width);
}

static void skip_record(Stream *s, const GArray *abbreviation)
{
    const Operand *operands = (const Operand *)abbreviation->data;
    for (guint i = 0; i < abbreviation->len; i++) {
        if (operands[i].encoding == BLOB)
            skip_bytes(s, read_vbr(s, 6));
        else if (operands[i].encoding == ARRAY && i + 1 < abbreviation->len)
            skip_scalars(s, operands[++i], read_vbr(s, 6));
        else
            skip_scalars(s, operands[i], 1);
    }
}

/* The bit at which the record's code begins, or 0. */
static guint64 find_list(Stream *s)
{
    guint width = 0;
    if (read_fixed(s, 32) != MAGIC)
        return 0;
    while (!width && read_fixed(s, TOP_ID_WIDTH) == ENTER_SUBBLOCK)
        width = enter_block(s);
    g_autoptr(GPtrArray) abbreviations =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint64 id; (id = read_fixed(s, width)) != END_BLOCK;) {
        const guint64 start = s->at;
        if (id == ENTER_SUBBLOCK)
            enter_block(s);
        else if (id == DEFINE_ABBREV)
            g_ptr_array_add(abbreviations, read_abbreviation(s));
        else if (id == UNABBREV_RECORD && read_vbr(s, 6) == DECLS_TO_CHECK_FOR_DEFERRED_DIAGS)
            return start;
        else if (id == UNABBREV_RECORD)
            skip_scalars(s, (Operand){VBR, 6}, read_vbr(s, 6));
        else if (id - FIRST_ABBREV < abbreviations->len)
            skip_record(s, abbreviations->pdata[id - FIRST_ABBREV]);
        else
            return 0;
    }
    return 0;
}

gboolean wl_pch_hide_deferred_checks(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file)
        return FALSE;
    Stream s = {(const guint8 *)g_mapped_file_get_contents(file), 0,
                8 * g_mapped_file_get_length(file)};
    const guint64 start = find_list(&s);
    guint32 word = 0;
    if (!start || start + 8 * sizeof word > s.end)
        return FALSE;
    memcpy(&word, s.bytes + start / 8, sizeof word);
    word |= GUINT32_TO_LE(UNKNOWN_CODE_BITS << start % 8);
    const int out = open(path, O_WRONLY | O_CLOEXEC);
    const gboolean written = pwrite(out, &word, sizeof word, (off_t)(start / 8)) == sizeof word;
    return close(out) == 0 && written;
}
