/* One block of a launch, run under a sample. Its trace is evaluated for every thread at once, and
 * only as far as a rule asks. */
#pragma once

#include "launch/samples.h"

/* Where a value came from that no thread can rely on. */
typedef enum {
    WL_TAINT_UNWRITTEN,    /* shared memory that nobody wrote */
    WL_TAINT_ABSENT,       /* a lane that takes no part in a shuffle */
    WL_TAINT_ABSENT_ADDED, /* the same, and the first thing done with it was to add it */
    WL_TAINT_ABSENT_USED,  /* the same, and it was something else */
} WlTaintKind;

/* One thread's value of a term. */
typedef struct {
    gint64 value;   /* if it is not known, a hash that is equal where the values surely are */
    guint32 origin; /* one more than the index of the event that tainted it, or 0 */
    guint16 origin_thread;
    guint8 taint;
    guint8 is_known : 1;
    /* 1 or -1 if it is only known to lie far to that side, as a size_t does that has wrapped. */
    gint8 far_side : 2;
} WlLane;

/* The values of all threads. Index them with wl_lane(). */
typedef struct {
    const WlLane *lanes;
    guint stride; /* 0 if they are all the same */
} WlLanes;

static inline const WlLane *wl_lane(WlLanes values, guint thread)
{
    return &values.lanes[thread * values.stride];
}

typedef enum {
    WL_NO,
    WL_YES,
    WL_MAYBE
} WlAnswer;

/* Whether each thread is on a path. */
typedef struct {
    guint yes, maybe; /* how many */
    guint8 threads[]; /* of WlAnswer */
} WlActivity;

/* The offsets of an access: `scale` times the lanes, plus `start`. */
typedef struct {
    WlLanes lanes;
    gint64 scale, start;
} WlOffsets;

/* FALSE if it depends on data. */
static inline gboolean wl_offset_of(const WlOffsets *offsets, guint thread, gint64 *offset)
{
    const WlLane *lane = wl_lane(offsets->lanes, thread);
    return lane->is_known && !__builtin_mul_overflow(lane->value, offsets->scale, offset) &&
           !__builtin_add_overflow(*offset, offsets->start, offset) &&
           ABS(*offset / 2) < G_MAXINT64 / 8;
}

/* The write that a thread's read of shared memory sees. */
typedef struct {
    guint32 event : 22, thread : 10;
} WlWriter;

enum {
    WL_NO_WRITER = (1 << 22) - 1,
    WL_UNKNOWN_WRITER = WL_NO_WRITER - 1
};

typedef struct {
    WlLaunchCase *c;
    const WlSample *sample;
    gint64 block_index[3];
    guint64 likeness; /* a hash of all that the run depends on */
    guint threads;
    WlMachine *machine;
    const WlEvent *events;
    guint event_count;
    gboolean is_complete;     /* no budget ended it, and all the kernel's code was seen */
    const WlObject **buffers; /* by part, as the kernel sees them */

    /* Of lanes.c and shared_memory.c. */
    WlLanes *values; /* by the id of a term */
    GHashTable *activities;
    const WlWriter **writers; /* by event */
    guint followed;           /* the events whose effect on shared memory is known */
    struct WlSharedMemory *shared;
    gboolean has_taint;
    guint64 work;
} WlExecution;

/* What the launches of a unit share: the budget for their kernels, and runs and verdicts to reuse.
 */
WlReplays *wl_replays_new(void);
void wl_replays_free(WlReplays *replays);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlReplays, wl_replays_free)

/* The verdicts of an earlier case with this hash, or NULL; and a way to leave them. */
const GArray *wl_replays_find(const WlReplays *replays, guint64 hash, gboolean *was_run);
void wl_replays_keep(WlReplays *replays, guint64 hash, const WlVerdict *verdicts, guint count,
                     gboolean was_run);

/* Adds the work on the host's terms for the case to what its kernel has cost. FALSE once the budget
 * of that kernel is spent. */
gboolean wl_charge_kernel(const WlLaunchCase *c, guint64 term_work);
/* NULL if `sample` is, or the kernel's budget is spent. It belongs to `c`. */
WlExecution *wl_execute_block(WlLaunchCase *c, const WlSample *sample, const gint64 block_index[3]);
WlExecution *wl_execute_again(const WlExecution *x, WlRunMode mode);
/* The first block in the mode WL_RUN_ONWARDS. NULL unless data decides whether the whole block
 * reaches some barrier or shared memory. */
WlExecution *wl_execute_onwards(WlLaunchCase *c);
WlExecution *wl_execute_first(WlLaunchCase *c, const WlSample *sample);
WlExecution *wl_execute_last(WlLaunchCase *c, const WlSample *sample);
/* When its case is over. */
void wl_execution_retire(WlExecution *execution);
void wl_execution_free(WlExecution *execution);
/* Whether it was run to its end, and synchronises only in ways that are known. */
gboolean wl_is_understood(WlExecution *x);

#define WL_FOR_EACH_EVENT(event, x)                                                                \
    for (const WlEvent *event = (x)->events; (event) < (x)->events + (x)->event_count; (event)++)

/* Calls `visit` for the blocks that show most: the first and the last of the round sample, the last
 * of the ragged one and its first if its block is another, the last past a cap, and the first of
 * each mode. It stops,
 * and gives TRUE, once `visit` does. */
gboolean wl_each_ordinary_block(WlLaunchCase *c, gboolean (*visit)(WlExecution *x, gpointer data),
                                gpointer data);

/* lanes.c */

WlLanes wl_lanes_of(WlExecution *x, WlTerm *term);
const WlActivity *wl_activity_of(WlExecution *x, const WlEvent *event);
WlOffsets wl_offsets_of(WlExecution *x, const WlEvent *access);

/* The first thread that surely does `event`, or -1. */
int wl_first_thread(WlExecution *x, const WlEvent *event);
/* Whether `thread` gives a value to a shuffle or a vote. */
WlAnswer wl_takes_part(WlExecution *x, const WlEvent *event, guint thread);

/* shared_memory.c */

/* Follows the trace's accesses of shared memory to its end, which sets `has_taint`. */
void wl_follow_shared_memory(WlExecution *x);

/* For each thread of a read; NULL if none is known. */
const WlWriter *wl_writers_of(WlExecution *x, guint read);

/* Shared memory as one range of cells, of a size that no access splits. */
typedef struct {
    gint64 first, count; /* the cells of an object */
    guint shift;         /* from bytes to cells */
} WlCells;

WlCells wl_cells_of(WlExecution *x, const WlObject *shared);
gint64 wl_cell_count(WlExecution *x);
void wl_shared_memory_free(struct WlSharedMemory *shared);

/* words.c: pieces of a counter-example. */

/* `thread 44` or `thread (3, 1)`; with `and_block`, `thread 44 of block 1`. */
const char *wl_words_for_thread(const WlExecution *x, guint thread, gboolean and_block);

/* `tile[32]`, `tile[2][1]` or `count`. */
const char *wl_words_for_element(const WlExecution *x, const WlEvent *access, gint64 offset);
const char *wl_words_for_object(const WlExecution *x, const WlObject *object);

/* `thread 44 of block 1 writes out[300]` */
const char *wl_words_for_deed(const WlExecution *x, const WlEvent *access, guint thread,
                              gint64 offset);
/* `reads`, `writes` or `updates`. */
const char *wl_words_for_access(const WlEvent *access);

/* The inputs that may bear on this block. The caller frees the array. */
GPtrArray *wl_inputs_of_block(const WlExecution *x);
/* `with n = 300, `, of those inputs. */
const char *wl_words_for_block_inputs(const WlExecution *x);
/* `with n = 300, in a block of 256 threads, ` */
const char *wl_words_for_setting(const WlExecution *x);

/* The bytes of the elements that the source indexes. */
gint64 wl_element_bytes(const WlExecution *x, const WlEvent *access);

/* The part whose buffer `object` is, or -1. */
int wl_part_of_buffer(const WlExecution *x, const WlObject *object);
