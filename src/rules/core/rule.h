/* What a rule is. It looks at one subject on one target, says whether it is at fault, and words
 * that. Which faults are reported, and as how many findings, is decided for all rules alike. */
#pragma once

#include "hardware/occupancy.h"
#include "launch/launch.h"
#include "resources/kernels.h"
#include "rules/core/checks.h"

typedef enum {
#define WL_RULE(name) WL_RULE_##name,
#include "rules/core/rule_list.h"
#undef WL_RULE
    WL_RULE_COUNT
} WlRuleIndex;

G_STATIC_ASSERT(WL_RULE_COUNT <= 8 * sizeof(WlRuleSet));

/* No capability has ever allowed more. */
enum {
    WL_MOST_THREADS = 1024,
    WL_MOST_BLOCK_DEPTH = 64,
    WL_MOST_GRID_ROWS = 65535
};

#define WL_BIT(index) ((guint64)1 << (index))
#define WL_ONLY(name) WL_BIT(WL_RULE_##name)

typedef enum {
    WL_ABOUT_LAUNCH = 1,
    WL_ABOUT_KERNEL,
    WL_ABOUT_SPILL,

    WL_ABOUT_OPT_IN,
    WL_ABOUT_COMMA,
    WL_ABOUT_CONSTANT,
    WL_ABOUT_GAP,
} WlAbout;

typedef struct {
    const WlCheckRequest *request;
    const WlFacts *facts;

    const WlTarget *target;
    WlTargetSet target_bit;

    WlPlace place; /* where a finding sits */
    WlString function;
    WlSpan calls;
    const WlKernel *kernel;   /* NULL if there is none, or it has no definition */
    const WlLaunch *launch;   /* only for WL_ABOUT_LAUNCH */
    const WlVerdict *verdict; /* that is being reported; NULL for a fault of the figures */
    union {
        const WlCase *way; /* one of the ways in which `launch` runs */
        const WlSpill *spill;

        const WlOptIn *opt_in;
        const WlComma *comma;
        const WlPiece *constant;
        const WlNotAnalysed *gap;
    };
} WlSubject;

typedef struct WlDraft WlDraft;

typedef struct {
    WlAbout about;
    gboolean (*fires)(const WlSubject *subject); /* NULL if every such subject is at fault */
    /* NULL for a launch whose fault is reported elsewhere, and only replaces its symptoms here. */
    void (*explain)(const WlSubject *subject, WlDraft *draft);
    /* The level of a subject on which it fires. If this is NULL, all have the rule's level. */
    WlLevel (*level)(const WlSubject *subject);
} WlTest;

typedef struct {
    const char *id;
    WlLevel level; /* the highest that it gives */
    /* It is advice, but an error within a declared range, and so it runs without being asked for.
     */
    gboolean rises_in_range;
    WlTest tests[2];
    /* A rule that needs more than figures runs in the worker, and leaves verdicts. */
    void (*examine)(WlLaunchCase *c);
    WlExamineKernel examine_kernel;
    gboolean runs_kernel; /* its verdicts then hold for any case with the same samples */
    /* Whether a verdict stands, in the light of the launch's other ways; may be NULL. */
    gboolean (*upholds)(const WlSubject *subject);
    void (*fix)(const WlSubject *subject, WlDraft *draft); /* for a verdict; may be NULL */
    WlRuleSet replaces;                                    /* its symptoms on the same launch */
    /* Makes it a performance rule, which is quiet if the launch cannot run, or if another of its
     * paths or another arm of its dispatch lacks the shape. */
    gboolean (*has_shape)(const WlSubject *subject);
    gboolean per_region; /* only paths in the same OpenMP region count as other paths */
    /* The WlOperandKinds that a proof of the fault rests on. An error without any rests on the
     * kernel alone, and a lesser rule without any needs no proof. */
    guint32 (*rests_on)(const WlSubject *subject);
    /* Whether the operand is a constant that no target takes, and so is wrong wherever it stands.
     */
    gboolean (*is_always_wrong)(const WlSubject *subject);
} WlRule;

#define WL_RULE(name) extern const WlRule wl_rule_##name;
#include "rules/core/rule_list.h"
#undef WL_RULE

extern const WlRule *const wl_rules[WL_RULE_COUNT];

/* For `rests_on`. */
guint32 wl_on_grid(const WlSubject *subject);
guint32 wl_on_block(const WlSubject *subject);
guint32 wl_on_bytes(const WlSubject *subject);
guint32 wl_on_all_operands(const WlSubject *subject);

/* What follows from a wrong block, and from a wrong grid. */
#define WL_BLOCK_SYMPTOMS                                                                          \
    (WL_ONLY(shared_dynamic_short) | WL_ONLY(shared_index_overflow) | WL_ONLY(collective_shape) |  \
     WL_ONLY(partial_warp) | WL_ONLY(low_occupancy) | WL_ONLY(block_unbounded) |                   \
     WL_ONLY(block_mismatch) | WL_ONLY(grid_short) | WL_ONLY(uncoalesced))
#define WL_SHAPE_SYMPTOMS (WL_BLOCK_SYMPTOMS | (WL_GRID_SYMPTOMS & ~WL_BLOCK_SYMPTOMS))
#define WL_GRID_SYMPTOMS                                                                           \
    (WL_ONLY(grid_truncated) | WL_ONLY(single_block) | WL_ONLY(omp_single_block) |                 \
     WL_ONLY(grid_underfill) | WL_ONLY(grid_maybe_empty) | WL_ONLY(axis_unused) |                  \
     WL_ONLY(grid_short) | WL_ONLY(grid_excess) | WL_ONLY(guard_missing))

static inline const char *wl_text(const WlSubject *subject, WlString id)
{
    return wl_facts_string(subject->facts, id);
}

static inline gboolean wl_way_is(const WlSubject *subject, WlCaseFlags flags)
{
    return (subject->way->flags & flags) != 0;
}

static inline gboolean wl_same_place(WlPlace a, WlPlace b)
{
    return a.file == b.file && a.line == b.line && a.column == b.column;
}

static inline char wl_axis_name(int axis)
{
    return "xyz"[axis];
}

static inline gint64 wl_warps(gint64 threads)
{
    return (threads - 1) / WL_WARP_SIZE + 1;
}
