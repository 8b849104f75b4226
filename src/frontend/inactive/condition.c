/* Precedence climbing over values that may be unknown. A macro's body is evaluated as if it stood
 * in parentheses, and a call of a macro or of `__has_include` is unknown. */
#include "frontend/inactive/condition.h"

/* A macro that names another twice doubles the work at each level. */
#define MAX_OPERANDS 1000

typedef struct {
    gint64 number;
    gboolean is_known;
} Value;

static const Value unknown = {0, FALSE};

typedef struct {
    WlDirectives *directives;
    guint32 inputs;
    guint operands;
} Evaluation;

typedef struct Reader {
    Evaluation *evaluation;
    const WlSource *source;
    guint at, end;
    const WlMacro *macro;       /* whose body this is, or NULL */
    const struct Reader *outer; /* that names the macro */
} Reader;

typedef enum {
    OR,
    AND,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    EQUAL,
    UNEQUAL,
    LESS,
    GREATER,
    AT_MOST,
    AT_LEAST,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    NO_OPERATOR,
} Operator;

static const struct {
    const char *text;
    guint precedence;
} operators[] = {
    [OR] = {"||", 1},      [AND] = {"&&", 2},     [BIT_OR] = {"|", 3},    [BIT_XOR] = {"^", 4},
    [BIT_AND] = {"&", 5},  [EQUAL] = {"==", 6},   [UNEQUAL] = {"!=", 6},  [LESS] = {"<", 7},
    [GREATER] = {">", 7},  [AT_MOST] = {"<=", 7}, [AT_LEAST] = {">=", 7}, [ADD] = {"+", 8},
    [SUBTRACT] = {"-", 8}, [MULTIPLY] = {"*", 9}, [DIVIDE] = {"/", 9},    [REMAINDER] = {"%", 9},
};

static Value known(gint64 number)
{
    return (Value){number, TRUE};
}

static gboolean accept(Reader *reader, const char *text)
{
    const gboolean found =
        reader->at < reader->end && wl_token_is(reader->source, reader->at, text);
    reader->at += found;
    return found;
}

gboolean wl_condition_number(const WlSource *source, guint token, gint64 *value)
{
    g_autofree char *text = wl_token_text(source, token);
    char *suffix = NULL;
    *value = (gint64)g_ascii_strtoull(text, &suffix, 0);
    return wl_token(source, token)->kind == WL_TOKEN_NUMBER && !suffix[strspn(suffix, "uUlL")];
}

/* Reads a name. */
static const WlMacro *look_up(Reader *reader, const WlDirective **definition)
{
    Evaluation *evaluation = reader->evaluation;
    const WlMacro *macro =
        wl_directives_macro(evaluation->directives, reader->source, reader->at++);
    *definition = wl_macro_definition(evaluation->directives, macro);
    const guint32 input =
        *definition ? (guint32)(*definition)->file->source->hash + (*definition)->first + 1 : 0;
    evaluation->inputs = evaluation->inputs * 31 + input;
    return macro;
}

static Value read_defined(Reader *reader)
{
    const gboolean has_parentheses = accept(reader, "(");
    const WlDirective *definition = NULL;
    const WlMacro *macro = look_up(reader, &definition);
    if (has_parentheses)
        accept(reader, ")");
    return definition || !macro->is_foreign ? known(definition != NULL) : unknown;
}

static Value read_all(Reader *reader);

static gboolean is_being_expanded(const Reader *reader, const WlMacro *macro)
{
    while (reader && reader->macro != macro)
        reader = reader->outer;
    return reader != NULL;
}

static Value read_macro(Reader *reader)
{
    const WlDirective *definition = NULL;
    const WlMacro *macro = look_up(reader, &definition);
    if (accept(reader, "(")) {
        reader->at = MIN(wl_token_partner(reader->source, reader->at - 1) + 1, reader->end);
        return unknown;
    }
    if (!definition || is_being_expanded(reader, macro))
        return macro->is_foreign ? unknown : known(0);
    return read_all(&(Reader){reader->evaluation, definition->file->source, definition->first + 3,
                              definition->end, macro, reader});
}

static Value read_expression(Reader *reader, guint precedence);

static Value read_operand(Reader *reader)
{
    if (reader->at >= reader->end || reader->evaluation->operands++ > MAX_OPERANDS)
        return unknown;
    if (accept(reader, "(")) {
        const Value value = read_expression(reader, 0);
        return accept(reader, ")") ? value : unknown;
    }
    const gboolean negates = accept(reader, "-");
    if (negates || accept(reader, "!") || accept(reader, "not")) {
        const Value value = read_operand(reader);
        return (Value){negates ? (gint64)(0 - (guint64)value.number) : !value.number,
                       value.is_known};
    }
    if (accept(reader, "defined"))
        return read_defined(reader);
    if (accept(reader, "true"))
        return known(1);
    if (wl_token_is_name(reader->source, reader->at))
        return read_macro(reader);
    Value value = unknown;
    value.is_known = wl_condition_number(reader->source, reader->at++, &value.number);
    return value;
}

static gint64 calculate(Operator op, gint64 a, gint64 b)
{
    switch (op) {
    case OR:
        return a || b;
    case AND:
        return a && b;
    case BIT_OR:
        return a | b;
    case BIT_XOR:
        return a ^ b;
    case BIT_AND:
        return a & b;
    case EQUAL:
        return a == b;
    case UNEQUAL:
        return a != b;
    case LESS:
        return a < b;
    case GREATER:
        return a > b;
    case AT_MOST:
        return a <= b;
    case AT_LEAST:
        return a >= b;
    case ADD:
        return (gint64)((guint64)a + (guint64)b);
    case SUBTRACT:
        return (gint64)((guint64)a - (guint64)b);
    case MULTIPLY:
        return (gint64)((guint64)a * (guint64)b);
    default:
        return b <= 0 ? 0 : op == DIVIDE ? a / b : a % b;
    }
}

static Value apply(Operator op, Value a, Value b)
{
    if (op == OR && ((a.is_known && a.number) || (b.is_known && b.number)))
        return known(1);
    if (op == AND && ((a.is_known && !a.number) || (b.is_known && !b.number)))
        return known(0);
    return a.is_known && b.is_known ? known(calculate(op, a.number, b.number)) : unknown;
}

static Operator next_operator(const Reader *reader)
{
    if (reader->at >= reader->end)
        return NO_OPERATOR;
    if (wl_token_among(reader->source, reader->at, "or and"))
        return wl_token_is(reader->source, reader->at, "or") ? OR : AND;
    Operator op = 0;
    while (op < NO_OPERATOR && !wl_token_is(reader->source, reader->at, operators[op].text))
        op++;
    return op;
}

static Value read_expression(Reader *reader, guint precedence)
{
    Value value = read_operand(reader);
    for (Operator op;
         (op = next_operator(reader)) != NO_OPERATOR && operators[op].precedence > precedence;) {
        reader->at++;
        value = apply(op, value, read_expression(reader, operators[op].precedence));
    }
    return value;
}

static Value read_all(Reader *reader)
{
    const Value value = read_expression(reader, 0);
    return reader->at == reader->end ? value : unknown;
}

WlConditionValue wl_condition_test(WlDirectives *directives, const WlDirective *branch)
{
    const WlSource *source = branch->file->source;
    const guint word = branch->first + 1;
    Evaluation evaluation = {.directives = directives};
    Reader reader = {&evaluation, source, word + 1, branch->end, NULL, NULL};
    const Value value = wl_token_is(source, word, "else")         ? known(1)
                        : wl_token_among(source, word, "if elif") ? read_all(&reader)
                                                                  : read_defined(&reader);
    directives->steps += evaluation.operands;
    const gboolean is_negated = wl_token_among(source, word, "ifndef elifndef");
    return (WlConditionValue){value.is_known, (value.number != 0) != is_negated, evaluation.inputs};
}
