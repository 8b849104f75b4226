#include "rules/core/draft.h"

typedef enum {
    CLUSTER_FINE,
    CLUSTER_UNSUPPORTED,
    CLUSTER_TOO_LARGE,
    CLUSTER_OVER_BOUND,
    CLUSTER_NOT_DECLARED,
    CLUSTER_NOT_DIVIDING,
} ClusterFault;

static gint64 least_blocks(const WlCase *way)
{
    gint64 blocks = 1;
    for (int axis = 0; axis < 3; axis++)
        blocks *= CLAMP(way->cluster[axis].min, 1, G_MAXUINT16);
    return blocks;
}

/* 0 if it is not known. */
static gint64 size_limit(const WlSubject *subject)
{
    return wl_way_is(subject, WL_CASE_NONPORTABLE_CLUSTER) ? subject->target->cluster_nonportable
                                                           : subject->target->cluster_portable;
}

static int undeclared_axis(const WlCase *way)
{
    for (int axis = 0; axis < 3; axis++) {
        const gint32 declared = way->declared_cluster[axis];
        if (declared > 0 &&
            (declared < way->cluster[axis].min || declared > way->cluster[axis].max))
            return axis;
    }
    return -1;
}

static int undivided_axis(const WlCase *way)
{
    for (int axis = 0; axis < 3; axis++) {
        const WlRange grid = way->grid[axis].range, cluster = way->cluster[axis];
        if (cluster.min <= 0 || grid.max <= 0)
            continue;
        if (grid.max < cluster.min ||
            (wl_range_is_exact(grid) && wl_range_is_exact(cluster) && grid.min % cluster.min))
            return axis;
    }
    return -1;
}

static ClusterFault fault_of(const WlSubject *subject)
{
    const WlCase *way = subject->way;
    const gint64 blocks = least_blocks(way);
    if (way->cluster[0].max <= 0)
        return CLUSTER_FINE;
    /* Portable launchers set a cluster of one block where they want none. But nvcc refuses
     * __cluster_dims__ of any size. */
    if (!subject->target->cluster_portable)
        return blocks > 1 || way->declared_cluster[0] ? CLUSTER_UNSUPPORTED : CLUSTER_FINE;
    if (size_limit(subject) && blocks > size_limit(subject))
        return CLUSTER_TOO_LARGE;
    if (subject->kernel && subject->kernel->max_cluster_blocks > 0 &&
        blocks > subject->kernel->max_cluster_blocks)
        return CLUSTER_OVER_BOUND;
    if (undeclared_axis(way) >= 0)
        return CLUSTER_NOT_DECLARED;
    return undivided_axis(way) >= 0 ? CLUSTER_NOT_DIVIDING : CLUSTER_FINE;
}

static gboolean fires(const WlSubject *subject)
{
    return fault_of(subject) != CLUSTER_FINE;
}

static void explain_size(const WlSubject *subject, WlDraft *draft)
{
    const gint64 blocks = least_blocks(subject->way);
    wl_say(draft, "cluster has %jd blocks; %s allows %jd", blocks, subject->target->name,
           size_limit(subject));
    wl_cure(draft, "use at most %jd blocks per cluster%s", size_limit(subject),
            blocks <= subject->target->cluster_nonportable
                ? ", or set cudaFuncAttributeNonPortableClusterSizeAllowed"
                : "");
}

static void explain_undeclared(const WlCase *way, WlDraft *draft)
{
    const int axis = MAX(undeclared_axis(way), 0);
    wl_say(draft, "launch asks for a cluster of %s along %c; the kernel's __cluster_dims__ says %d",
           wl_phrase_range(draft, way->cluster[axis]), wl_axis_name(axis),
           way->declared_cluster[axis]);
    wl_cure(draft, "make the two agree, or leave one out");
}

static void explain_undivided(const WlCase *way, WlDraft *draft)
{
    const int axis = MAX(undivided_axis(way), 0);
    const char *cluster = wl_phrase_range(draft, way->cluster[axis]);
    wl_say(draft, "grid has %s blocks along %c, which clusters of %s do not divide",
           wl_phrase_range(draft, way->grid[axis].range), wl_axis_name(axis), cluster);
    wl_note_steps(draft, way->grid[axis].trail);
    wl_cure(draft, "the grid counts blocks, not clusters: make it a multiple of %s", cluster);
}

static void explain(const WlSubject *subject, WlDraft *draft)
{
    const WlCase *way = subject->way;
    switch (fault_of(subject)) {
    case CLUSTER_UNSUPPORTED:
        wl_say(draft, "launch has clusters of %jd block%s; %s has no clusters", least_blocks(way),
               least_blocks(way) == 1 ? "" : "s", subject->target->name);
        wl_cure(draft, "use clusters only on capability 9.0 and later");
        break;
    case CLUSTER_TOO_LARGE:
        explain_size(subject, draft);
        break;
    case CLUSTER_OVER_BOUND:
        wl_say(draft, "cluster has %jd blocks; the kernel's __launch_bounds__ allow %d",
               least_blocks(way), subject->kernel->max_cluster_blocks);
        wl_note(draft, subject->kernel->place, "the kernel is bounded here");
        wl_cure(draft, "use a smaller cluster, or raise the third bound");
        break;
    case CLUSTER_NOT_DECLARED:
        explain_undeclared(way, draft);
        break;
    case CLUSTER_NOT_DIVIDING:
        explain_undivided(way, draft);
        break;
    case CLUSTER_FINE:
        g_assert_not_reached();
    }
}

const WlRule wl_rule_cluster_shape = {
    .id = "cluster-shape",
    .level = WL_LEVEL_ERROR,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = fires, .explain = explain}},
    .rests_on = wl_on_grid,
};
