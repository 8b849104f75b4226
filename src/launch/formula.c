/* Terms, in the names that the source uses. */

#include "launch/launch.h"

#include "engine/terms/rewrite.h"

enum {
    HEAVIEST_TERM = 24
};
typedef enum {
    IN_SUM,
    IN_PRODUCT,
    IN_DIVISOR
} Position;

static const char *words_at(WlLaunchCase *c, WlTerm *term, Position position);

const char *wl_words_for_number(WlLaunchCase *c, gint64 number)
{
    if (number >= 1 << 24 && (number & (number - 1)) == 0)
        return wl_words(c->verdicts, "2^%d", __builtin_ctzll(number));
    return number < 1000 ? wl_words(c->verdicts, "%jd", number)
                         : wl_words(c->verdicts, "%s,%03jd",
                                    number < 1000000 ? wl_words(c->verdicts, "%jd", number / 1000)
                                                     : wl_words_for_number(c, number / 1000),
                                    number % 1000);
}

static const char *joined(WlLaunchCase *c, const char *left, const char *joint, const char *right)
{
    return left && right ? wl_words(c->verdicts, "%s%s%s", left, joint, right) : NULL;
}

static const char *bracketed(WlLaunchCase *c, const char *text, gboolean is_needed)
{
    return is_needed ? joined(c, "(", "", joined(c, text, "", ")")) : text;
}

static const char *multiple(WlLaunchCase *c, WlTerm *term, gint64 factor)
{
    return factor == 1 ? words_at(c, term, IN_SUM)
                       : joined(c, wl_words(c->verdicts, "%jd", factor), " * ",
                                words_at(c, term, IN_DIVISOR - (term->kind == WL_TERM_PRODUCT)));
}

/* What is added comes first. */
static const char *sum(WlLaunchCase *c, WlLinear form)
{
    const gboolean is_sum = form.core->kind == WL_TERM_SUM;
    const char *text = "";
    for (int sign = 1; sign >= -1; sign -= 2) {
        const char *joint = sign > 0 ? " + " : " - ";
        for (guint i = 0; i < (is_sum ? form.core->addend_count : 1U); i++) {
            const gint64 factor = sign * form.scale * (is_sum ? form.core->addends[i].factor : 1);
            if (factor > 0)
                text = joined(c, text, text && (*text || sign < 0) ? joint : "",
                              multiple(c, is_sum ? form.core->addends[i].term : form.core, factor));
        }
        if (sign * form.offset > 0)
            text = joined(c, text, text && *text ? joint : "",
                          wl_words(c->verdicts, "%jd", (gint64)(sign * form.offset)));
    }
    return text;
}

static const char *words_at(WlLaunchCase *c, WlTerm *term, Position position)
{
    static const char *const operators[] = {[WL_TERM_PRODUCT] = " * ",
                                            [WL_TERM_QUOTIENT] = " / ",
                                            [WL_TERM_REMAINDER] = " % ",
                                            [WL_TERM_SHIFT_LEFT] = " << ",
                                            [WL_TERM_SHIFT_RIGHT] = " >> "};
    WlTerm *a = term->operands[0], *b = term->operands[1];
    if (wl_is_constant(term))
        return wl_words(c->verdicts, "%jd", (gint64)term->range.min);
    switch (term->kind) {
    case WL_TERM_SYMBOL:
        return wl_name_of_input(c, term);
    case WL_TERM_LINEAR:
    case WL_TERM_SUM: {
        const WlLinear form = wl_linear(term);
        const gboolean adds = form.offset || form.core->kind == WL_TERM_SUM;
        return bracketed(c, sum(c, form), position >= (adds ? IN_PRODUCT : IN_DIVISOR));
    }
    case WL_TERM_PRODUCT:
        return bracketed(
            c,
            joined(c, words_at(c, a, a->kind == WL_TERM_QUOTIENT ? IN_DIVISOR : IN_PRODUCT), " * ",
                   words_at(c, b, IN_DIVISOR - (b->kind == WL_TERM_PRODUCT))),
            position == IN_DIVISOR);
    case WL_TERM_QUOTIENT:
    case WL_TERM_REMAINDER:
    case WL_TERM_SHIFT_LEFT:
    case WL_TERM_SHIFT_RIGHT:
        return bracketed(c,
                         joined(c, words_at(c, a, IN_PRODUCT), operators[term->kind],
                                words_at(c, b, IN_DIVISOR)),
                         position == IN_DIVISOR || term->kind >= WL_TERM_SHIFT_LEFT);
    case WL_TERM_MIN:
    case WL_TERM_MAX:
        return joined(
            c, term->kind == WL_TERM_MIN ? "min" : "max", "",
            bracketed(c, joined(c, words_at(c, a, IN_SUM), ", ", words_at(c, b, IN_SUM)), TRUE));
    default:
        return NULL;
    }
}

const char *wl_words_for_term(WlLaunchCase *c, WlTerm *term)
{
    return term->weight <= HEAVIEST_TERM ? words_at(c, wl_ideal(c->terms, term), IN_SUM) : NULL;
}

const char *wl_words_for_symbols(WlLaunchCase *c, const WlPath *path, const GPtrArray *inputs)
{
    enum {
        MOST_NAMED = 4
    };
    const char *list = "";
    guint named = 0;
    for (guint i = 0; i < inputs->len && named <= MOST_NAMED; i++) {
        const char *name = wl_name_of_input(c, inputs->pdata[i]);
        if (name && named++ < MOST_NAMED)
            list = wl_words(c->verdicts, "%s%s = %jd, ", list, name,
                            (gint64)wl_path_range(c->terms, path, inputs->pdata[i]).min);
    }
    return named ? wl_words(c->verdicts, "with %s%s", list, named > MOST_NAMED ? "and so on, " : "")
                 : "";
}

const char *wl_words_for_values(WlLaunchCase *c, const WlPath *path, WlTerm *term)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    wl_term_symbols(c->terms, term, WL_ROLE_SYMBOLS, inputs);
    return wl_words_for_symbols(c, path, inputs);
}
