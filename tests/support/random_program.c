/* Text grows from templates, in which `$` and a letter stand for:
 *
 *   e an expression    c a condition   k a constant    n a small count   T an integer type
 *   v what is assigned s statements    b the same, in a loop that has the counter `$L`
 *   o an operator      r a comparison  x an operand of a launch
 *   # the function's number            L a name that only this template has
 *
 * Every function and helper has the same variables, so any statement fits anywhere. */
#include "random_program.h"

typedef struct {
    GString *text;
    GRand *random;
    WlRandomInputs inputs;
    guint number, names;
    int statements_left;
    guint nesting, depth; /* of statements, and of expressions */
    guint counter;        /* of the innermost loop, or 0 */
    gboolean has_helpers, may_launch;
} Writer;

#define PICK(w, choices) (choices)[g_rand_int_range((w)->random, 0, G_N_ELEMENTS(choices))]

/* clang-format off */
static const char *const types[] = {
    "int", "int", "int", "int", "unsigned", "unsigned", "long", "unsigned long", "short",
    "unsigned short", "signed char", "unsigned char",
};
static const char *const constants[] = {
    "0", "1", "1", "2", "3", "4", "5", "7", "8", "16", "31", "32", "32u", "33", "64", "100", "127",
    "128", "255", "256", "256ul", "512", "1000", "1023", "1024", "1024u", "1025", "2048L", "4096",
    "49152", "65535", "65536", "(-1)", "(-3)", "(-128)", "2147483647", "4294967295u", "(1L << 32)",
};
static const char *const counts[] = {"1", "2", "2", "3", "4", "5", "8"};
static const char *const operators[] = {"+", "+", "+", "-", "-", "*", "*", "&", "|", "^"};
static const char *const comparisons[] = {"<", "<=", ">", ">=", "<", ">", "==", "!="};
static const char *const places[] = {
    "u", "u", "u", "u", "v", "v", "v", "w", "w", "p.first", "p.second", "d.x", "d.y", "t[1]",
    "t[2]", "t[(u) & 3]", "global", "shared",
};
static const char *const inputs_read[] = {"a", "a", "a", "b", "c"};
static const char *const expressions[] = {
    "($e $o $e)", "($e $o $e)", "($e $o $e)", "($e $o $k)", "($e $o $k)", "($e + $n)", "($e * $n)",
    "($e / $n)", "($e % $n)", "($e / ($e | 1))", "($e % ($e | 1))", "($e / 32)", "($e % 1500)",
    "(($e + 31) / 32 * 32)", "(($e + 31) & ~31)", "($e >> $n)", "($e >> ($e & 7))",
    "((unsigned)$e << $n)", "(1 << ($e & 15))", "(($e & 255) << ($e & 7))", "(-$e)", "(~$e)",
    "($T)$e", "($T)$e", "($c ? $e : $e)", "($c ? $k : $k)", "(int)($c)", "std::min<$T>($e, $e)",
    "std::max<$T>($e, $e)", "std::min<long>($e, $k)", "std::clamp<int>($e, $n, 1024)",
    "ceil_div<$T>($e, $n)", "table[$e & 7]", "pairs[(unsigned)$e % 3].second", "p.sum()",
    "(int)std::ceil(($e & 65535) / 32.0)", "std::abs((int)$e)", "next_power($e & 4095)",
};
static const char *const conditions[] = {
    "$e $r $e", "$e $r $k", "$e $r $k", "$v $r $k", "$v $r $k", "$v $r $v", "($e & 4095) * 0.5 $r $n", "$e % $n == 0", "$e",
    "!$e", "($c && $c)", "($c || $c)", "!($c)",
};
static const char *const simple_statements[] = {
    "$v = $e;", "$v = $e;", "$v = $e;", "$v = $k;", "$v $o= $e;", "$v $o= $k;", "$v += $n;",
    "$v /= $n;", "$v %= 100;", "$v >>= 1;", "$v *= 2;", "$v++;", "--$v;", "if (u > 1024) u = 1024;",
    "if (v < w) v = w;", "if ($c) return $e;", "p = {(short)$e, (unsigned)$e};",
    "p = pairs[(unsigned)$e % 3];", "d = dim3($e, $e);", "std::swap(t[1], t[2]);",
    "{ Pair q = p; q.second $o= $e; if ($c) p = q; }", "{ auto &r = $v; r $o= $e; }",
    "{ int *q = $c ? &t[1] : &t[2]; *q = $e; }",
    "{ UNSEEN fill(t, sizeof t, $n); }", "{ UNSEEN fill(&p.first, sizeof p, $n); }",
    "{ UNSEEN *same(&t[1]) = $e; }", "{ UNSEEN set_shared($k); }",
    "{ static int $L = $n; UNSEEN $v = $L; $L = $e; }",
};
static const char *const compound_statements[] = {
    "if ($c) { $s }", "if ($c) { $s }", "if ($c) { $s } else { $s }", "if ($c) { $s } else { $s }",
    "if ($c) { $s } else if ($c) { $s } else { $s }",
    "switch ($e % 5) { case 0: { $s } break; case 1: { $s } case 3: { $s } break; default: { $s } }",
    "switch ((int)$e) { case 1: { $s } default: { $s } break; case 32: case -1: { $s } }",
    "{ if ($c) goto $L; { $s } $L:; }",
    "{ auto $L = [&](int by) -> long { v $o= by; $s return $e; }; long r = $L($e); $v = r; }",
    "{ auto $L = [=](int by) { return by $o $e; }; $s $v = $L($e); }",
    "for (int $L = 0; $L < $n; $L++) { $b }",
    "for ($T $L = $n; $L < 100; $L += 32) { $b }",
    "for (int $L = 0; $L < $e % 9; $L++) { $b }",
    "for (int $L = 0; $L < $v; $L += $n) { $b }",
    "for (int $L = 0; $L < 1500; $L++) { $b }",
    "for ($T $L = $e; $L > 0; $L--) { $b }",
    "for (long $L = $e; $L <= $k; $L += 64) { $b }",
    "for (int $L = 1; $L < $e && $L < 4096; $L *= 2) { $b }",
    "for (unsigned $L = $e; $L > 1; $L >>= 1) { $b }",
    "for (int $L : {$n, 64, 512}) { $b }",
    "{ int $L = 0; do { $L++; $b } while ($L < $n && $c); }",
    "{ int $L = 0; while (true) { if (++$L > $n || $c) break; $b } }",
    "{ int $L = 32; while ($L < $v) { TURN $L *= 2; } $v = $L; }",
    "while (u > $k) { TURN u /= 2; }",
    "{ int $L = 0; for (; $L < 3000; $L += $n) { TURN if ($L >= $e) break; } $v = $L; }",
    "{ $T $L = $n; for (; $L < $e; $L += 32) { $b } $v = $L; }",
    "for (int $L = 0; $L < 2000; $L++) { TURN w += $n; if ($c) return 0; }",
    "for (int $L = 0; $L < $e; $L++) { TURN u = ($T)(u + $k); v -= w; }",
    "for (unsigned $L = $e & 63; $L-- > 0;) { $b }",
    "for (int $L = $n * 8; $L != 0; $L -= 8) { $b }",
    "for (int $L = 0; $L < ($e & 3); $L++) { t[$L] = $e; $b }",
    "for (int *q = t; q < t + ($e & 3); q++) { TURN *q += $n; }",
    "for (int &$L : t) { TURN $L $o= $k; }",
    "{ $T $L; if ($c) $L = $e; else { $s $L = $k; } $v = $L; }",
    "{ bool $L = $c; $s if ($L) { $s } }",
    "if ($c && ++w > $n) { $s }",
    "do { if ($c) break; $s } while (0);",
    "{ Restore $L(t[1], $e); $s }",
    "{ Restore $L(global, $k); $s }",
    "{ Defer $L{[&] { $v = $k; }}; $s }",
    "try { $s if ($c) throw 1; $s } catch (int) { $s }",
    "try { require($c); $v = $e; require($c); } catch (...) { $s }",
    "{ Kept $L(&t[2]); $s UNSEEN poke($k); }",
    "{ Kept $L(&global); global = $k; UNSEEN poke($k); }",
};
static const char *const jumps[] = {"if ($c) break;", "if ($c) continue;"};
static const char *const calls[] = {
    "{ long r = by_value_$#($e, $e, a, b, c); $v = r; }",
    "{ int out = $k; by_address_$#(p, &out, $e, a, b, c); $v = out; }",
    "by_address_$#(p, &t[1], $e, a, b, c);",
};
static const char *const launches[] = {
    "\nLAUNCH(1, $x, 0);\n", "\nLAUNCH(1, $x, 0);\n", "\nLAUNCH($x, 32, 0);\n",
    "\nLAUNCH(dim3(8, $x), 32, 0);\n", "\nLAUNCH(1, d, 0);\n", "\nLAUNCH(1, 32, $x);\n",
    "\nLAUNCH($x, dim3($x, $n), $x);\n",
};
static const char *const operands[] = {"u", "u", "v", "w", "$v", "$e", "($e & 2047)"};
/* clang-format on */

#define INPUTS "long a, long b, long c"
#define ARRAY_AND_DIM3 "int t[4] = {$n, 32, 256, 0}; dim3 d($n, 32);"

static void expand(Writer *w, const char *template);

static gboolean one_in(const Writer *w, int count)
{
    return g_rand_int_range(w->random, 0, count) == 0;
}

static void write_expression(Writer *w)
{
    if (w->depth < 3 && !one_in(w, 2) && one_in(w, (int)w->depth + 1) != one_in(w, 8)) {
        w->depth++;
        expand(w, PICK(w, expressions));
        w->depth--;
    } else if (w->counter && one_in(w, 3)) {
        g_string_append_printf(w->text, "n%u", w->counter);
    } else if (w->inputs != WL_INPUTS_UNUSED && one_in(w, 4)) {
        expand(w, PICK(w, inputs_read));
    } else {
        expand(w, one_in(w, 4) ? "$k" : "$v");
    }
}

static void write_statement(Writer *w)
{
    w->statements_left--;
    if (w->counter && one_in(w, 5))
        expand(w, PICK(w, jumps));
    else if (w->has_helpers && one_in(w, 4))
        expand(w, PICK(w, calls));
    else if (w->inputs != WL_INPUTS_UNUSED && one_in(w, 60))
        expand(w, "{ int $L = 0; back_$L: TURN { $s } if (++$L < $n) goto back_$L; }");
    else if (w->may_launch && one_in(w, 12))
        expand(w, PICK(w, launches));
    else if (w->statements_left >= 0 && w->nesting <= 3 && one_in(w, 2))
        expand(w, PICK(w, compound_statements));
    else
        expand(w, PICK(w, simple_statements));
}

static void write_statements(Writer *w, guint counter)
{
    const guint outer = w->counter;
    w->counter = counter;
    w->nesting++;
    do {
        write_statement(w);
        g_string_append_c(w->text, w->nesting == 1 ? '\n' : ' ');
    } while (w->statements_left > 0 && (w->nesting == 1 || one_in(w, 2)));
    w->nesting--;
    w->counter = outer;
}

static const char *choose(Writer *w, char letter)
{
    switch (letter) {
    case 'c':
        return w->depth > 2 ? "$v $r $k" : PICK(w, conditions);
    case 'k':
        return PICK(w, constants);
    case 'n':
        return PICK(w, counts);
    case 'T':
        return PICK(w, types);
    case 'v':
        return PICK(w, places);
    case 'o':
        return PICK(w, operators);
    case 'r':
        return PICK(w, comparisons);
    default:
        return PICK(w, operands);
    }
}

static void expand(Writer *w, const char *template)
{
    const guint name = strstr(template, "$L") ? ++w->names : 0;
    /* No jump leaves a lambda. */
    const guint counter = strstr(template, "[&]") ? 0 : w->counter;
    for (const char *at = template; *at; at++) {
        if (*at != '$') {
            g_string_append_c(w->text, *at);
        } else if (*++at == 'e') {
            write_expression(w);
        } else if (*at == 's' || *at == 'b') {
            g_string_append(w->text, *at == 'b' ? "TURN " : "");
            write_statements(w, *at == 'b' ? name : counter);
        } else if (*at == 'L' || *at == '#') {
            g_string_append_printf(w->text, "n%u", *at == 'L' ? name : w->number);
        } else {
            w->depth += *at == 'c';
            expand(w, choose(w, *at));
            w->depth -= *at == 'c';
        }
    }
}

static void write_part(Writer *w, int most_statements, const char *template)
{
    w->statements_left = g_rand_int_range(w->random, 1, most_statements + 1);
    expand(w, template);
}

void wl_append_random_function(GString *text, GRand *random, WlRandomInputs inputs, guint number)
{
    Writer w = {.text = text, .random = random, .inputs = inputs, .number = number};
    if (one_in(&w, 4)) {
        write_part(&w, 3,
                   "static long by_value_$#($T u, $T v, " INPUTS ") {\n"
                   "$T w = $k; Pair p = {$n, 64}; " ARRAY_AND_DIM3 "\n$s return $e; }\n");
        write_part(&w, 3,
                   "static long by_address_$#(Pair &p, int *out, $T u, " INPUTS ") {\n"
                   "$T v = *out; $T w = $k; " ARRAY_AND_DIM3 "\n$s*out = $e; return 0; }\n");
        w.has_helpers = TRUE;
    }
    expand(&w, inputs == WL_INPUTS_WIDE ? "long $#($T a, int b, $T c) {\n"
               : one_in(&w, 2)          ? "long $#(signed char a, bool b, bool c) {\n"
                                        : "long $#(unsigned char a, bool b, bool c) {\n");
    expand(&w, inputs == WL_INPUTS_UNUSED ? "$T u = $k; $T v = $k;"
                                          : "$T u = a $o $k; $T v = b ? $k : $k;");
    w.may_launch = TRUE;
    write_part(&w, 8,
               " global = $n; shared = $n; $T w = $k; Pair p = {$n, 64}; " ARRAY_AND_DIM3 "\n$s");
    for (guint i = 0; i < 3; i++)
        expand(&w, PICK(&w, launches) + 1);
    expand(&w, "return 0; } REGISTER($#)\n");
}
