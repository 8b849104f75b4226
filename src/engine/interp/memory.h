/* The bytes of objects. A WlMemory is a snapshot that shares most of itself with the others, so it
 * is cheap to keep one for each arm of a branch and to compare two.
 *
 * Bytes that no scalar covers are zero, or come from a world of unknown data that never changes: a
 * read there gives the same symbol for the same address. Forgetting an object points it at a new
 * part of that world. */
#pragma once

#include "engine/interp/value.h"

typedef struct WlContents WlContents;
typedef struct WlMemory WlMemory; /* NULL is the empty one */
typedef struct WlUse WlUse;

typedef enum {
    WL_OBJECT_LOCAL, /* temporaries and new objects too; it holds nothing until it is written */
    WL_OBJECT_GLOBAL,
    WL_OBJECT_OUTSIDE, /* whatever an unknown pointer points to */
} WlObjectKind;

/* Which code can write an object without being handed it. It only ever widens. */
typedef enum {
    WL_REACH_NONE,
    WL_REACH_PROJECT,   /* any of the project's functions: it is global, or its address got out */
    WL_REACH_LIBRARIES, /* a library or the device too, which kept its address */
} WlReach;

typedef enum {
    WL_HOME_UNKNOWN,
    WL_HOME_HOST,   /* pageable: the stack, malloc, new or a std::vector */
    WL_HOME_DEVICE, /* anything that a kernel may use: device, managed or pinned memory */
} WlHome;

/* Where the bytes of an object came from. */
typedef struct {
    WlHome home;
    WlValue bytes; /* without a term if the source does not show how many there are */
    WlSite site;
    const char *allocator;
} WlAllocation;

typedef struct {
    guint32 id;
    WlObjectKind kind;
    gint64 size;
    WlTerm *address;
    WlContents *initial; /* what it holds in a memory that does not mention it */
    const WlModule *module;
    const WlVariable *variable; /* may be NULL */
    const WlType *type;         /* may be NULL */
    const WlRoutine *callable;  /* of a closure */
    WlTerm *storage;            /* of a CUB collective; 0 if it uses none */
    WlUse *use;                 /* what a kernel does with it */
    gboolean untracked;         /* reads give anything, and writes are dropped */
    gboolean read_only;
    WlAllocation allocation;

    /* Of escape.c. */
    WlReach reach;
    gint64 escaped_from, escaped_to; /* the bytes that `reach` is about */
    gboolean is_pointed_to;          /* a lost pointer may lead here */
    gboolean is_listed;
    guint32 visited_at;
} WlObject;

typedef struct {
    gint64 offset, size;
    /* Of a scalar. Without a type, the cell is a run of bytes: zeros if `value.term` is NULL, else
     * those of the unknown world at `value.term` plus their offset in the object. */
    const WlType *type;
    WlValue value;
} WlCell;

typedef struct {
    WlTerms *terms;
    GPtrArray *objects; /* by id */
    guint32 epoch;      /* what was made in this one is in no snapshot, and may change in place */
} WlHeap;

#define WL_MAX_OBJECTS (1 << 20)
/* The extent of an object whose size is not known. */
#define WL_WHOLE_OFFSET (-((gint64)1 << 48))
#define WL_WHOLE_SIZE ((gint64)1 << 49)

WlObject *wl_object_new(WlHeap *heap, WlObjectKind kind, gint64 size, WlTerm *address);

/* Call before keeping a second reference to a memory. */
static inline void wl_heap_snapshot(WlHeap *heap)
{
    heap->epoch++;
}

/* The values of a scalar type; anything for a type that is not one. */
WlInterval wl_type_range(const WlType *type);

/* The scalar of the unknown world at `address`. */
WlTerm *wl_unknown_at(WlTerms *terms, WlTerm *address, const WlType *type, const char *name);

/* A run of unknown bytes, unlike any other. */
WlCell wl_cell_unknown(WlHeap *heap, gint64 offset, gint64 size, guint32 roles);

WlValue wl_memory_read(WlHeap *heap, const WlMemory *memory, const WlObject *object, gint64 offset,
                       const WlType *type, const char *name);
void wl_memory_write(WlHeap *heap, WlMemory **memory, const WlObject *object, WlCell cell);
void wl_memory_copy(WlHeap *heap, WlMemory **memory, const WlObject *to, gint64 to_offset,
                    const WlObject *from, gint64 from_offset, gint64 size);

/* Makes the bytes unknown, with `roles`. */
void wl_memory_forget(WlHeap *heap, WlMemory **memory, const WlObject *object, gint64 offset,
                      gint64 size, guint32 roles);

/* The object's life begins, with nothing written, or ends. */
void wl_memory_begin(WlHeap *heap, WlMemory **memory, const WlObject *object);
void wl_memory_end(WlHeap *heap, WlMemory **memory, const WlObject *object);
gboolean wl_memory_has(const WlMemory *memory, const WlObject *object);

/* What the object holds now becomes what it holds in every memory that does not mention it. */
void wl_memory_make_initial(WlHeap *heap, WlMemory **memory, WlObject *object);

/* What the object holds at first is lost, and so no input. */
void wl_memory_begin_lost(WlHeap *heap, WlObject *object);

/* Borrowed until the next write. */
const WlCell *wl_memory_cells(const WlMemory *memory, const WlObject *object, guint *count);

/* `a` where `selector` holds, `b` elsewhere. */
WlMemory *wl_memory_merge(WlHeap *heap, WlTerm *selector, WlMemory *a, WlMemory *b, gboolean soft);

/* Bytes that differ between two memories. Without a type, they are not one scalar. */
typedef struct {
    const WlObject *object;
    gint64 offset, size;
    const WlType *type;
    WlValue before, after;
} WlMemoryChange;

/* Appends WlChanges. Locals that only `after` has are left out. */
void wl_memory_compare(WlHeap *heap, WlMemory *before, WlMemory *after, GArray *changes);
