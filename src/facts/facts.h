/* What the analysis found out about one unit, as plain rows: the figures of its kernels and
 * launches, and the verdicts of the rules that need more than figures. */
#pragma once

#include "base/tables.h"
#include "hardware/target.h"

#define WL_UNKNOWN (-1)
#define WL_UNBOUNDED G_MAXINT64

/* Holds every value that can occur. An open end is WL_UNBOUNDED or -WL_UNBOUNDED. */
typedef struct {
    gint64 min, max;
} WlRange;

static inline gboolean wl_range_is_exact(WlRange range)
{
    return range.min == range.max;
}

typedef enum {
    WL_STEP_VALUE,    /* `name` was given `value` here, by `text` if that is not empty */
    WL_STEP_ARGUMENT, /* parameter `name` was given `value` by the call here */
    WL_STEP_DECLARED, /* `name` was declared to range over `value` */
    WL_STEP_CALL,     /* function `name` is called here */
} WlStepKind;

/* One link in the story of a number or of a path. */
typedef struct {
    WlRange value;
    guint32 kind;
    WlPlace place;
    WlString name, text;
} WlStep;

/* Bytes of the source that a fix may replace; `text` is empty if they lie in a macro's body. */
typedef struct {
    WlPlace place;
    WlString text;
} WlExcerpt;

/* A `__shared__` or `__constant__` variable, or a kernel's parameter. */
typedef struct {
    gint64 offset, bytes;
    WlPlace place;
    WlString name;
} WlPiece;

typedef enum {
    WL_SPILL_INDEXED, /* indexed at run time, at `cause_place` */
    WL_SPILL_LOOP, /* indexed by the counter of the loop at `cause_place`, which is not unrolled */
    WL_SPILL_ESCAPES,   /* its address leaves at `cause_place`: stored, or passed to `callee` */
    WL_SPILL_REGISTERS, /* the live arrays exceed `register_budget` */
    WL_SPILL_DEBUG,     /* -G */
} WlSpillCause;

/* A local array or record, or a kernel's parameter, that lives in local memory. */
typedef struct {
    gint64 bytes;
    guint32 cause;
    guint32 register_budget;
    WlPlace place, cause_place;
    WlString name, callee;
    gboolean parameter;
    gboolean library; /* of a type of the toolkit's, or declared in one of its headers */
} WlSpill;

typedef struct {
    WlPlace place;
    WlString text;
    gboolean is_fault; /* it names one of several faulty accesses or axes */
} WlVerdictNote;

/* In a verdict's message, this stands for `line N`, where its first note is. So the message still
 * holds when lines move. */
#define WL_NOTED_LINE "\001"

/* A fault that a rule found while the terms were alive, in the rule's own words. Settings,
 * suppressions and the other rules decide later whether it is reported. */
typedef struct {
    guint32 rule, level;
    WlPlace place; /* line 0 if it sits on the launch */
    WlString message, cure;
    WlSpan notes;
    guint32 traced; /* the WlOperandKinds whose stories explain it */

    /* For a fix: a division that rounds down and the kernel's guard, or the element whose size was
     * left out. */
    WlExcerpt division;
    WlPlace guard;
    WlString element_type;
    gint64 element_bytes;
} WlVerdict;

/* The least input at which a launch stops working. */
typedef struct {
    gint64 fails_from; /* the value of `quantity`, or WL_UNKNOWN */
    guint32 rule;
    WlString quantity;       /* `rows * width` */
    WlString condition;      /* `rows * width >= 2^31` */
    WlString inputs;         /* their names, one to a line */
    WlString effect;         /* `offset wraps` */
    WlPlace place;           /* in the kernel; line 0 if it is the launch itself that fails */
    gboolean is_empty_input; /* it only fails for a size of 0 */
} WlInputLimit;

/* A call of a CUB block collective that does not say how many threads are valid. */
typedef struct {
    gint32 block[3];
    WlPlace place;
    WlString name;
} WlCollective;

typedef enum {
    WL_KERNEL_FOREIGN = 1 << 0, /* defined in another unit, which reports on it */
    WL_KERNEL_PATTERN = 1 << 1, /* a template that nothing instantiates; its figures are unknown */
    WL_KERNEL_PARTIAL =
        1 << 2, /* not all its code was seen, so it may do more than the facts say */
    WL_KERNEL_DECLARES_EXTERN = 1 << 3, /* it or a callee names an `extern __shared__` array */
} WlKernelFlags;

/* One instantiation, for the targets on which it is the same. Sizes may be WL_UNKNOWN. */
typedef struct {
    WlTargetSet targets;
    gint64 static_shared;      /* as ptxas would print it */
    gint64 sure_static_shared; /* what surely survives optimisation; never unknown */
    gint64 frame;              /* the stack frame, as ptxas would print it */
    gint64 parameter_bytes;
    WlString name, symbol;
    WlPlace place;
    guint32 flags;
    gint32 max_threads, min_blocks, max_cluster_blocks, max_registers; /* 0 if not given */
    guint32 block_axes, grid_axes; /* bit n: it may read axis n of threadIdx, or of blockIdx */
    WlSpan shared, parameters;     /* of `pieces` */
    WlSpan spills, collectives, verdicts;

    /* From a ptxas log, which also replaces the sizes above; WL_UNKNOWN without one. */
    gint32 registers, spill_stores, spill_loads;
} WlKernel;

/* One operand of a launch. Its range is that of the value before any conversion to the operand's
 * own unsigned type, so it can be negative or need more than 32 bits. */
typedef struct {
    WlRange range;
    WlSpan trail; /* of `steps`, from the launch back to the sources */

} WlOperand;

typedef enum {
    /* Some run takes its path. Only such a case proves an error, and only by the end of a range
     * that favours the code. */
    WL_CASE_FEASIBLE = 1 << 0,
    /* One end of a declared range, or one turn of a loop. It lies within another case of the
     * launch. */
    WL_CASE_SAMPLE = 1 << 1,
    /* The path is picked by a value that may be the capability, but cannot be traced. */
    WL_CASE_MAYBE_BY_CAPABILITY = 1 << 2,
    WL_CASE_COOPERATIVE = 1 << 3,
    WL_CASE_MAYBE_COOPERATIVE = 1 << 4, /* it has attributes that are not known */
    WL_CASE_IN_PATTERN = 1 << 5, /* it is written in a template, and this is no instantiation */
    WL_CASE_NONPORTABLE_CLUSTER = 1 << 6, /* a larger cluster may have been allowed */
    WL_CASE_DEFAULT_STREAM = 1 << 7,      /* stream 0 or cudaStreamLegacy, not a per-thread one */
    WL_CASE_PARALLEL = 1 << 8,            /* several OpenMP threads launch it: see `region` */
    WL_CASE_DEVICE_PER_THREAD = 1 << 9,   /* after a cudaSetDevice that may differ between them */
    WL_CASE_LOOP_OVER_SLICES =
        1 << 10,             /* each turn of `loop` passes other data, and only launches */
    WL_CASE_COMMA = 1 << 11, /* its grid or block comes from one of `commas` */
    /* Its input is just large enough to reach a cap, as `min(n, 1024)` expects. Like a sample, it
     * lies within another case. */
    WL_CASE_AT_CAP = 1 << 12,
    /* Its function is given any arguments, and not the constants that its callers happen to pass.
     */
    WL_CASE_GENERALISED = 1 << 13,
    WL_CASE_KERNEL_RUN = 1 << 14,        /* its kernel was run under it to the end */
    WL_CASE_CHECKED = 1 << 15,           /* cudaGetLastError or cudaPeekAtLastError may follow it */
    WL_CASE_BLOCK_FROM_DEVICE = 1 << 16, /* a legal block size that the runtime chose */
    WL_CASE_KERNEL_STRIDES = 1 << 17,    /* a loop of the kernel steps by the size of the grid */
    WL_CASE_UNREACHED = 1 << 18,         /* no path leads here; the values ignore its callers */
    WL_CASE_CUT_SHORT = 1 << 19,         /* a budget lost some of its sizes */
    /* Its sizes were chosen by a value that may tell the GPU, but could not be traced. */
    WL_CASE_SIZED_BY_CAPABILITY = 1 << 20,
    /* A generalised case that stands in for callers whose values a budget lost. */
    WL_CASE_STAND_IN = 1 << 21,
} WlCaseFlags;

typedef enum {
    WL_OPERAND_GRID = 1 << 0,
    WL_OPERAND_BLOCK = 1 << 1,
    WL_OPERAND_BYTES = 1 << 2,
} WlOperandKind;

/* One way in which a launch runs: a caller, an instantiation, an arm of a branch. */
typedef struct {
    WlTargetSet targets;
    WlOperand grid[3], block[3];
    WlOperand threads; /* per block */
    WlOperand dynamic_shared;
    WlRange blocks;
    WlRange cluster[3]; /* from the kernel or the launch's attributes; all 0 without a cluster */
    gint32 declared_cluster[3]; /* __cluster_dims__, or 0 */

    /* The most dynamic bytes that an opt-in that can have run before allows: WL_UNKNOWN if there is
     * none, WL_UNBOUNDED if it covers the launch or its size is not known. One that the target
     * refuses does not count. */
    gint64 opt_in;
    WlPlace opt_in_place; /* that call; without one, a call that comes too late, if there is any */

    gint64
        elements; /* the least count that the kernel guards its index along x on, or WL_UNKNOWN */
    guint64 verdict_hash; /* of `verdicts` and `limits`, so that like cases are kept once */

    gint32
        kernel; /* row of `kernels`, valid for all `targets`; WL_UNKNOWN if it has no definition */
    WlString kernel_name;
    guint32 flags;
    /* WlOperandKinds. A condition that was not followed may be a check of the `doubted` ones, at
     * `doubt` if that is known. The `literal` ones are written in digits at the launch. */
    guint32 doubted, literal;
    WlPlace doubt;
    /* Cases with the same dispatch, if not 0, are arms of one choice on a run-time value, also
     * where they belong to different launches. */
    guint32 dispatch;
    WlSpan calls; /* of `steps`: the calls that lead here, innermost first */
    WlSpan verdicts, limits;
    WlString entry;      /* the function that its run began in */
    WlPlace entry_place; /* where that launches, or makes the call that leads to the launch */
    WlPlace region, loop;
    WlString unused_stream; /* a stream that the function has, if it launches on the default one */
    WlPlace unused_stream_place;
} WlCase;

typedef enum {
    WL_LAUNCH_CHEVRONS,
    WL_LAUNCH_CALL, /* cudaLaunchKernel and its kin */
} WlLaunchSyntax;

/* A launch in the text. A generic launcher has one for each call that names a kernel. */
typedef struct {
    WlPlace place;     /* where its findings sit */
    WlPlace written;   /* the launch itself */
    guint32 ordinal;   /* among those with the same two places, which one macro writes */
    WlString function; /* that holds `place` */
    guint32 syntax;
    gboolean from_device;

    WlExcerpt kernel, grid, block, bytes;
    WlSpan cases;

    /* An operand that differs where `__CUDA_ARCH__` is defined, on these targets. */
    WlTargetSet arch_dependent;
    gint64 host_value, device_value; /* WL_UNKNOWN if not constant */
    WlString arch_operand;           /* `block`, `grid`, `dynamic shared size` or `kernel` */
} WlLaunch;

/* A call of cudaFuncSetAttribute for dynamic shared memory, on a path that the source supplies. */
typedef struct {
    WlTargetSet targets;
    WlOperand bytes;
    gint32 kernel;
    gboolean has_fallback; /* its result is tested, and failure leads to other work */
    gboolean maybe_by_capability;
    WlPlace place; /* in a wrapper, the call that names the kernel */
    WlString function;
    WlSpan calls;
} WlOptIn;

/* A comma expression that is converted to a dim3. */
typedef struct {
    WlExcerpt expression; /* without the parentheses around it */
    WlString function;
} WlComma;

/* The `__constant__` data of the unit, in order. */
typedef struct {
    WlTargetSet targets;
    WlSpan pieces;
} WlConstantBank;

/* A launch or kernel that was not understood, or not to its end. */
typedef struct {
    WlPlace place;
    WlString reason, cure;
} WlNotAnalysed;

typedef struct {
    WlTables tables;
    union {
        struct {
            GArray *kernels, *launches, *cases, *opt_ins, *commas, *constant_banks, *not_analysed;
            GArray *steps, *pieces, *spills, *collectives, *verdicts, *verdict_notes, *limits;
            GArray *matched_ranges; /* the WlStrings of the patterns that named an input */
        };
        GArray *arrays[15];
    };
    guint32 source_errors; /* the unit's WlTranslation.errors */
    GHashTable *stories;   /* see wl_record_story(); not saved */
} WlFacts;

WlFacts *wl_facts_new(void);
void wl_facts_free(WlFacts *facts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlFacts, wl_facts_free)

GBytes *wl_facts_save(const WlFacts *facts);

/* NULL if `bytes` are not saved facts. */
WlFacts *wl_facts_load(GBytes *bytes);

static inline const char *wl_facts_string(const WlFacts *facts, WlString id)
{
    return wl_tables_string(&facts->tables, id);
}

/* NULL for WL_UNKNOWN. */
static inline const WlKernel *wl_facts_kernel(const WlFacts *facts, gint32 row)
{
    return row < 0 ? NULL : &g_array_index(facts->kernels, WlKernel, row);
}
