/* The interpreter's memory, against plain arrays of bytes. */
#include "engine/interp/memory.h"
#include "engine/terms/algebra.h"
#include "support/suite.h"

#define OBJECTS 3
#define BYTES 24
#define TRIALS 600

typedef struct {
    guint8 bytes[BYTES];
    guint8 scalar[BYTES]; /* the size of a whole, known scalar that begins here, or 0 */
} Plain;

typedef struct {
    WlMemory *memory;
    Plain objects[OBJECTS];
} World;

static GRand *dice;
static WlHeap heap;
static const WlObject *objects[OBJECTS];

static const WlType types[] = {
    {.size = 1, .kind = WL_TYPE_INTEGER},
    {.size = 2, .kind = WL_TYPE_INTEGER, .flags = WL_TYPE_SIGNED},
    {.size = 4, .kind = WL_TYPE_INTEGER},
    {.size = 4, .kind = WL_TYPE_INTEGER, .flags = WL_TYPE_SIGNED},
};

static int below(int count)
{
    return g_rand_int_range(dice, 0, count);
}

static WlWide plain_value(const Plain *plain, int offset, const WlType *type)
{
    guint32 bits = 0;
    memcpy(&bits, &plain->bytes[offset], type->size);
    return wl_interval_wrap(wl_point(bits), wl_type_range(type)).min;
}

static void overwrite(Plain *plain, int offset, int size, gboolean zero)
{
    for (int i = 0; i < offset + size; i++) {
        plain->scalar[i] = i + plain->scalar[i] > offset ? 0 : plain->scalar[i];
        if (i >= offset)
            plain->bytes[i] = zero ? 0 : below(256);
    }
}

static void copy(World *world, int to, int offset, int size)
{
    const int from = below(OBJECTS), from_offset = below(BYTES - size + 1);
    const Plain source = world->objects[from];
    Plain *plain = &world->objects[to];
    overwrite(plain, offset, size, TRUE);
    for (int i = 0; i < size; i++) {
        plain->bytes[offset + i] = source.bytes[from_offset + i];
        if (i + source.scalar[from_offset + i] <= size)
            plain->scalar[offset + i] = source.scalar[from_offset + i];
    }
    wl_memory_copy(&heap, &world->memory, objects[to], offset, objects[from], from_offset, size);
}

static void change(World *world)
{
    const int which = below(OBJECTS), action = below(6);
    const WlType *type = &types[below(G_N_ELEMENTS(types))];
    const int size = action < 3 ? 1 + below(BYTES / 2) : (int)type->size;
    const int offset = below(BYTES - size + 1) & -(int)type->size;
    Plain *plain = &world->objects[which];
    if (action == 0) {
        copy(world, which, offset, size);
        return;
    }
    overwrite(plain, offset, size, action == 1);
    WlCell cell = {.offset = offset, .size = size};
    if (action == 2) {
        cell = wl_cell_unknown(&heap, offset, size, WL_ROLE_LOST);
    } else if (action > 2) {
        plain->scalar[offset] = size;
        cell.type = type;
        cell.value.term = wl_constant(heap.terms, plain_value(plain, offset, type));
    }
    wl_memory_write(&heap, &world->memory, objects[which], cell);
}

static void change_often(World *world)
{
    for (int count = below(8); count > 0; count--)
        change(world);
}

/* Each read holds the plain value; with `exactly`, that of a whole scalar holds no other. */
static void expect(WlMemory *memory, const WlPath *path, const World *world, gboolean exactly)
{
    for (int place = 0; place < OBJECTS * BYTES; place++) {
        const Plain *plain = &world->objects[place / BYTES];
        const int offset = place % BYTES;
        for (const WlType *type = types; type < types + G_N_ELEMENTS(types); type++) {
            if (offset + type->size > BYTES)
                continue;
            const WlValue read =
                wl_memory_read(&heap, memory, objects[place / BYTES], offset, type, NULL);
            const WlInterval range = wl_path_range(heap.terms, path, read.term);
            if (!wl_interval_within(wl_point(plain_value(plain, offset, type)), range) ||
                (exactly && plain->scalar[offset] == type->size && !wl_is_point(range)))
                ck_abort_msg("%d bytes at %d of object %d", (int)type->size, offset, place / BYTES);
        }
    }
}

static void expect_changes_listed(const World *before, const World *after)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(WlMemoryChange));
    wl_memory_compare(&heap, before->memory, after->memory, changes);
    for (int place = 0; place < OBJECTS * BYTES; place++) {
        const int which = place / BYTES, offset = place % BYTES;
        gboolean listed =
            before->objects[which].bytes[offset] == after->objects[which].bytes[offset];
        WL_FOR_EACH(const WlMemoryChange, change, changes, wl_span_all(changes))
            listed |= change->object == objects[which] && change->offset <= offset &&
                      offset < change->offset + change->size;
        if (!listed)
            ck_abort_msg("byte %d of object %d changed unseen", offset, which);
    }
}

/* Their ids lie far apart, so that they share only the top of the trie. */
static World new_world(void)
{
    World world = {0};
    heap = (WlHeap){wl_terms_new(), g_ptr_array_new(), 1};
    for (int i = 0; i < OBJECTS; i++) {
        for (int skipped = below(200); skipped >= 0; skipped--)
            objects[i] = wl_object_new(&heap, WL_OBJECT_GLOBAL, BYTES, NULL);
        overwrite(&world.objects[i], 0, BYTES, FALSE);
    }
    return world;
}

START_TEST(snapshots_and_their_merges_read_as_plain_bytes_do)
{
    dice = g_rand_new_with_seed(_i);
    for (int trial = 0; trial < TRIALS; trial++) {
        World start = new_world();
        change_often(&start);
        wl_heap_snapshot(&heap);
        World arms[2] = {start, start};
        change_often(&arms[0]);
        change_often(&arms[1]);
        expect(start.memory, &wl_path_start, &start, TRUE);
        expect(arms[0].memory, &wl_path_start, &arms[0], TRUE);
        expect_changes_listed(&start, &arms[1]);

        WlTerm *selector = wl_symbol(heap.terms, WL_ROLE_INPUT, (WlInterval){0, 1}, NULL);
        WlMemory *merged = wl_memory_merge(&heap, selector, arms[1].memory, arms[0].memory, FALSE);
        for (int arm = 0; arm < 2; arm++)
            expect(merged, wl_path_narrow(heap.terms, &wl_path_start, selector, wl_point(arm)),
                   &arms[arm], FALSE);
        g_ptr_array_unref(heap.objects);
        wl_terms_free(heap.terms);
    }
    g_rand_free(dice);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("memory");
    TCase *tests = tcase_create("properties");
    tcase_add_loop_test(tests, snapshots_and_their_merges_read_as_plain_bytes_do, 0,
                        wl_test_setting("WL_MEMORY_ROUNDS", 1));
    suite_add_tcase(suite, tests);
    return suite;
}
