/* math(EXPR), in 64-bit integers that wrap. */
#include "project/hints/cmake/interpreter.h"

typedef struct {
    WlEvaluation *evaluation;
    const char *at;
    gboolean failed;
} Expression;

/* By precedence, the weakest first. `<` and `>` are written twice. */
static const char *const operators[] = {"|", "^", "&", "<>", "+-", "*/%"};

static char peek(Expression *expression)
{
    return *(expression->at += strspn(expression->at, " \t\n"));
}

static guint64 read_level(Expression *expression, guint level);

static guint64 read_operand(Expression *expression)
{
    const char first = peek(expression);
    if (g_ascii_isdigit(first))
        return g_ascii_strtoull(expression->at, (char **)&expression->at,
                                g_ascii_tolower(expression->at[1]) == 'x' ? 16 : 10);
    if (!first || !strchr("(+-~", first) || !wl_eval_enter(expression->evaluation)) {
        expression->failed = TRUE;
        return 0;
    }
    expression->at++;
    const guint64 value = first == '(' ? read_level(expression, 0) : read_operand(expression);
    wl_eval_leave(expression->evaluation);
    if (first == '(' && peek(expression) == ')')
        expression->at++;
    return first == '-' ? -value : first == '~' ? ~value : value;
}

static guint64 apply(Expression *expression, char symbol, guint64 a, guint64 b)
{
    switch (symbol) {
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '&':
        return a & b;
    case '<':
        return a << b % 64;
    case '>':
        return (gint64)a >> b % 64;
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    default:
        if (b == 0 || (gint64)a == G_MININT64) {
            expression->failed = TRUE;
            return 0;
        }
        return symbol == '/' ? (gint64)a / (gint64)b : (gint64)a % (gint64)b;
    }
}

static guint64 read_level(Expression *expression, guint level)
{
    if (level == G_N_ELEMENTS(operators))
        return read_operand(expression);
    guint64 value = read_level(expression, level + 1);
    for (char symbol;
         !expression->failed && (symbol = peek(expression)) && strchr(operators[level], symbol);) {
        expression->at += strchr("<>", symbol) && expression->at[1] == symbol ? 2 : 1;
        value = apply(expression, symbol, value, read_level(expression, level + 1));
    }
    return value;
}

gboolean wl_cmake_run_math(WlCMake *cmake, const GPtrArray *arguments)
{
    Expression expression = {cmake->evaluation, wl_cmake_word(arguments, 2), FALSE};
    const guint64 value = read_level(&expression, 0);
    const char *result =
        wl_cmake_word_is(arguments, 4, "HEXADECIMAL")
            ? wl_eval_printf(cmake->evaluation, "0x%" G_GINT64_MODIFIER "x", value)
            : wl_eval_printf(cmake->evaluation, "%" G_GINT64_FORMAT, (gint64)value);
    wl_cmake_set(cmake, wl_cmake_word(arguments, 1),
                 expression.failed || peek(&expression) ? WL_UNKNOWN_TEXT : result);
    return TRUE;
}
