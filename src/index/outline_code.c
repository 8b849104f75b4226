/* Inside functions, only the uses of names count. */
#include "index/outline_reader.h"

#define MAX_OPEN_CALLS 32

const guint32 *wl_outline_past_template(const guint32 *at)
{
    int depth = 0;
    for (guint i = 0; *at == '<' && i < MAX_TEMPLATE_TOKENS; i++) {
        if (at[i] == WL_MARK_END || at[i] == ';' || at[i] == '{')
            break;
        depth += (at[i] == '<') - (at[i] == '>');
        if (depth == 0)
            return at + i + 1;
    }
    return at;
}

static WlCallEdge *add_call(Reader *reader, guint32 token)
{
    GArray *calls = reader->outline->calls;
    Use *use = use_of(reader, token);
    if (use->called_in != reader->function) {
        const WlCallEdge call = {word_of(reader, token)->hash, reader->caller, 0, 0, 0};
        use->called_in = reader->function;
        use->call = calls->len;
        g_array_append_val(calls, call);
    }
    WlCallEdge *call = &g_array_index(calls, WlCallEdge, use->call);
    call->flags |= reader->call_flags;
    return call;
}

/* Returns whether the name at `at` is called. */
static gboolean note_use(Reader *reader, const guint32 *at)
{
    const guint32 previous = before(reader, at), next = *wl_outline_past_template(at + 1);
    const gboolean called = next == '(' || next == WL_MARK_CHEVRONS;
    Use *use = use_of(reader, *at);
    if (previous == '.') {
        use->flags |= called ? WL_NAME_MEMBER : 0;
    } else if (called) {
        const gboolean after_type = previous >= FIRST_TYPE;
        use->flags |= WL_NAME_CALLED | (after_type ? WL_NAME_DECLARED : 0);
    } else {
        const gboolean declares =
            (previous >= FIRST_TYPE && at[1] != '<') || (previous == '*' && next == '=');
        use->flags |= declares ? WL_NAME_LOCAL : WL_NAME_TAKEN;
    }
    if (called)
        add_call(reader, *at);
    return called;
}

/* Follows the parameters through one statement, into what it assigns and what it calls. */
typedef struct {
    guint32 open[MAX_OPEN_CALLS];   /* the name before each open parenthesis, or 0 */
    guint position[MAX_OPEN_CALLS]; /* of the argument that is being read there */
    guint depth;
    guint32 callee, last_name, assigned;
} Flow;

static void forward(Reader *reader, const Flow *flow, guint32 parameters)
{
    if (flow->assigned) {
        Use *target = use_of(reader, flow->assigned);
        target->parameters =
            parameters | (target->from_parameter == reader->function ? target->parameters : 0);
        target->from_parameter = reader->function;
    }
    for (guint i = 0; i < MIN(flow->depth, MAX_OPEN_CALLS); i++) {
        if (!flow->open[i])
            continue;
        WlCallEdge *call = add_call(reader, flow->open[i]);
        call->flags |= WL_CALL_FORWARDS;
        const WlCallEdge edge = {call->callee, call->caller, 0, parameters,
                                 wl_position_bit(flow->position[i])};
        if (parameters)
            g_array_append_val(reader->outline->calls, edge);
    }
}

static void follow_name(Reader *reader, Flow *flow, const guint32 *at)
{
    if (use_of(reader, *at)->from_parameter == reader->function)
        forward(reader, flow, use_of(reader, *at)->parameters);
    if (note_use(reader, at))
        flow->callee = *at;
    if (before(reader, at) != '.')
        flow->last_name = *at;
}

static void follow(Reader *reader, Flow *flow, const guint32 *at)
{
    if (*at >= FIRST_NAME) {
        follow_name(reader, flow, at);
    } else if (*at == '(') {
        if (flow->depth < MAX_OPEN_CALLS) {
            flow->open[flow->depth] = flow->callee;
            flow->position[flow->depth] = 0;
        }
        /* `dim3 block(n)` initialises `block`. */
        if (flow->depth == 0 && flow->callee && at[-1] == flow->callee &&
            before(reader, at - 1) >= FIRST_TYPE)
            flow->assigned = flow->callee;
        flow->depth++;
        flow->callee = 0;
    } else if (*at == ')' && flow->depth > 0) {
        flow->depth--;
    } else if (*at == ',' && flow->depth - 1 < MAX_OPEN_CALLS) {
        flow->position[flow->depth - 1]++;
    } else if (*at == '=') {
        flow->assigned = flow->last_name;
    } else if (*at == ';') {
        flow->assigned = 0;
    } else if (*at == WL_MARK_PARALLEL) {
        reader->call_flags |= WL_CALL_PARALLEL;
    } else if (*at == WL_MARK_CHEVRONS) {
        reader->outline->has_chevrons = TRUE;
    }
}

const guint32 *wl_outline_read_code(Reader *reader, const guint32 *at)
{
    Flow flow = {0};
    for (int braces = 0; *at != WL_MARK_END; at++) {
        follow(reader, &flow, at);
        braces += (*at == '{') - (*at == '}');
        if (braces < 0)
            return at;
        if (braces == 0 && (*at == ';' || (*at == '}' && at[1] != ',' && at[1] != '{')))
            return at + 1;
    }
    return at;
}

const guint32 *wl_outline_read_macro_body(Reader *reader, const guint32 *at)
{
    Flow flow = {0};
    for (; *at != WL_MARK_END; at++)
        follow(reader, &flow, at);
    return at + 1;
}
