/* Each script computes R. The interpreters must find the value in the table, and so must the real
 * cmake, make and python3. */
#include "support/suite.h"
#include "support/workspace.h"

typedef struct {
    const char *script, *value;
} Row;

static const Row cmake_rows[] = {
    {"set(a 1 2)\n"
     "list(APPEND a 3)\n"
     "list(PREPEND a 0)\n"
     "list(INSERT a 2 x)\n"
     "set(R ${a})",
     "0;1;x;2;3"},
    {"set(a c b a b)\n"
     "list(REMOVE_DUPLICATES a)\n"
     "list(SORT a)\n"
     "list(REMOVE_ITEM a b)\n"
     "list(JOIN a + R)",
     "a+c"},
    {"set(a 90 100 75)\n"
     "list(SORT a COMPARE NATURAL)\n"
     "list(TRANSFORM a APPEND -real)\n"
     "list(TRANSFORM a REPLACE \"([0-9]+)-real\" \"\\\\1\" AT -1)\n"
     "set(R ${a})",
     "75-real;90-real;100"},
    {"set(a x y z)\n"
     "list(GET a -1 0 g)\n"
     "list(FIND a y f)\n"
     "list(POP_FRONT a p)\n"
     "list(LENGTH a n)\n"
     "list(FILTER a EXCLUDE REGEX ^z)\n"
     "list(REVERSE g)\n"
     "set(R ${g} ${f} ${p} ${n} ${a})",
     "x;z;1;x;2;y"},
    {"math(EXPR a \"(1 << 10) / 3 - 7 % 4 * -2 | 0x100\")\n"
     "math(EXPR b \"${a} & ~1\" OUTPUT_FORMAT HEXADECIMAL)\n"
     "set(R ${a} ${b})",
     "347;0x15a"},
    {"string(REPLACE . \"\" a 8.6)\n"
     "string(TOUPPER sm_${a} b)\n"
     "string(SUBSTRING ${b} 3 -1 c)\n"
     "string(LENGTH ${b} n)\n"
     "string(FIND ${b} _ f)\n"
     "string(CONCAT R ${c} - ${n} - ${f})",
     "86-5-2"},
    {"string(REGEX MATCH \"release ([0-9]+)\\\\.([0-9]+)\" m \"x release 12.4, V\")\n"
     "set(v ${CMAKE_MATCH_2})\n"
     "string(REGEX MATCHALL \"[0-9]+\" all \"a1b22\")\n"
     "string(REGEX REPLACE \"([a-z]+){2}\" \"<\\\\1>\" r \"ab{2}c\")\n"
     "set(R ${v} ${all} ${r})",
     "4;1;22;<ab>c"},
    {"set(n a)\n"
     "set(a_b [=[x]]y]=]) #[[ set(a_b no)\n"
     "]]\n"
     "set(R \"${${n}_b}\\t\" tail) # comment\n"
     "string(REPLACE \"\\t\" ! R \"${R}\")",
     "x]]y!;tail"},
    {"foreach(i RANGE 2 9 3)\n"
     "list(APPEND R ${i})\n"
     "endforeach()\n"
     "set(l a b c d)\n"
     "foreach(i IN LISTS l ITEMS e)\n"
     "if(i STREQUAL b)\n"
     "continue()\n"
     "elseif(i STREQUAL \"d\")\n"
     "break()\n"
     "endif()\n"
     "list(APPEND R ${i})\n"
     "endforeach()",
     "2;5;8;a;c"},
    {"set(R 1)\n"
     "while(R LESS 100)\n"
     "math(EXPR R \"${R} * 3\")\n"
     "endwhile()",
     "243"},
    {"function(f out)\n"
     "set(local 1)\n"
     "set(${out} ${ARGC}-${ARGN} PARENT_SCOPE)\n"
     "return()\n"
     "set(${out} no PARENT_SCOPE)\n"
     "endfunction()\n"
     "macro(m x)\n"
     "set(b ${x}${x})\n"
     "endmacro()\n"
     "F(a p q)\n"
     "m(z)\n"
     "set(R ${a} ${b} ${local})",
     "3-p;q;zz"},
    {"function(f)\n"
     "cmake_parse_arguments(A \"FAST;SLOW\" NAME FILES ${ARGN})\n"
     "set(R ${A_FAST} ${A_SLOW} ${A_NAME} ${A_FILES} ${A_UNPARSED_ARGUMENTS} PARENT_SCOPE)\n"
     "endfunction()\n"
     "f(NAME n rest FILES x y FAST)",
     "TRUE;FALSE;n;x;y;rest"},
    {"set(v 12.10)\n"
     "set(l a b)\n"
     "set(no x-NOTFOUND)\n"
     "if(v VERSION_GREATER 12.9 AND NOT no AND b IN_LIST l AND (UNSET OR DEFINED l) AND v MATCHES "
     "\"^([0-9]+)\")\n"
     "set(R ${CMAKE_MATCH_1})\n"
     "endif()",
     "12"},
    {"set(x y)\n"
     "if(\"x\" STREQUAL y OR NOT x STREQUAL y OR 1 AND 0)\n"
     "set(R no)\n"
     "else()\n"
     "set(R yes)\n"
     "endif()",
     "yes"},
    {"set(a 1 CACHE STRING \"\")\n"
     "set(a 2 CACHE STRING \"\")\n"
     "set(b 3 CACHE STRING \"\")\n"
     "set(b 4)\n"
     "unset(b)\n"
     "option(c \"\" yes)\n"
     "set(d 5 CACHE STRING \"\")\n"
     "set(d 6 CACHE STRING \"\" FORCE)\n"
     "set(R ${a} ${b} ${d})",
     "1;3;6"},
    {"get_filename_component(a x/y.tar.cu NAME_WE)\n"
     "get_filename_component(b x/y.tar.cu DIRECTORY)\n"
     "get_filename_component(c x/y.tar.cu LAST_EXT)\n"
     "file(GLOB_RECURSE d RELATIVE ${CMAKE_CURRENT_LIST_DIR} *.cu)\n"
     "file(STRINGS data.txt e REGEX ^v)\n"
     "set(R ${a} ${b} ${c} ${d} ${e})",
     "y;x;.cu;a.cu;sub/b.cu;v1"},
    {"set(flags \"-a  'b c'\")\n"
     "separate_arguments(R UNIX_COMMAND \"${flags}\")\n"
     "set(ENV{WL_X} 7)\n"
     "block(PROPAGATE R)\n"
     "list(APPEND R $ENV{WL_X})\n"
     "endblock()",
     "-a;b c;7"},
};

static const Row make_rows[] = {
    {"A = $(B)\n"
     "B := 1\n"
     "C := $(A)\n"
     "B := 2\n"
     "C += $(B)\n"
     "B := 3\n"
     "D ?= x\n"
     "D ?= y\n"
     "R = $(A) $(C) $(D)",
     "3 1 2 x"},
    {"S = a.cu b.c d/e.cu\n"
     "R = $(filter %.cu,$(S)) $(patsubst %.c,%.o,$(filter-out %.cu,$(S))) $(S:.cu=.p)",
     "a.cu d/e.cu b.o a.p b.c d/e.p"},
    {"R = $(dir d/e.cu f) $(notdir d/e.cu) $(basename d/e.cu) $(suffix e.cu) $(addprefix -I,a b) "
     "$(addsuffix .h,a)",
     "d/ ./ e.cu d/e .cu -Ia -Ib a.h"},
    {"L = c a b a\n"
     "R = $(sort $(L)) $(words $(L)) $(word 2,$(L)) $(lastword $(L)) $(wordlist 2,3,$(L)) $(subst "
     "a,x,$(firstword a))",
     "a b c 4 a a a b x"},
    {"R = $(if $(NO),a,b,c) $(or $(NO),d) $(and e,f) $(findstring b,abc) $(foreach s,7 8,x=$s,y) "
     "$(origin NO)",
     "b,c d f b x=7,y x=8,y undefined"},
    {"define add\n"
     "R += $(1)-$(2)\n"
     "endef\n"
     "$(foreach s,a b,$(eval $(call add,$(s),z)))",
     "a-z b-z"},
    {"X = 1\n"
     "ifeq ($(X),2)\n"
     "R = a\n"
     "else ifneq \"$(X)\" \"1\" # why\n"
     "R = b\n"
     "else\n"
     "  ifndef NO\n"
     "R = c \\\n"
     " d\n"
     "  endif\n"
     "endif\n"
     "R := $(strip $(R))",
     "c d"},
    {"R = $(wildcard *.cu sub/*.cu none) $(wildcard ./sub/b.cu)", "a.cu sub/b.cu ./sub/b.cu"},
    {"R = 1\n"
     "all: R += 2\n"
     "%.o: R += 3\n"
     "a.o: R += 4\n"
     "other: R = 5",
     "1 2 3 4"},
};

static const Row python_rows[] = {
    {"R = f\"{2 ** 5 // 3}-\" + \"%s-%d\" % (\"a\", 7) + \"{}{b}\".format(1, b=2) + "
     "\"x.y\".replace(\".\", \"\").upper()",
     "10-a-712XY"},
    {"a = [1]\n"
     "b = a\n"
     "b += [2]\n"
     "c = a + [3]\n"
     "a.append(4)\n"
     "a.remove(1)\n"
     "a.insert(0, 9)\n"
     "R = \",\".join(str(x) for x in [*a, *c[1:]] if x != 3)",
     "9,2,4,2"},
    {"def f(x, y=2):\n"
     "    if x > 1:\n"
     "        return x * y\n"
     "    return 0\n"
     "R = \"%d %d %d\" % (f(3), f(1), f(y=4, x=2))",
     "6 0 8"},
    {"R = \"\"\n"
     "for k, v in {\"a\": 1, \"b\": 2, \"c\": 3}.items():\n"
     "\tif k == \"a\": continue\n"
     "\tR += k + str(v)\n"
     "\tif v == 2:\n"
     "\t\tbreak",
     "b2"},
    {"d = dict(n=[1])\n"
     "d[\"n\"].append(2); d[\"m\"] = 5\n"
     "R = str(len(d[\"n\"]) + d.get(\"m\") + d.get(\"z\", 10))",
     "17"},
    {"x, y = map(int, \"12.4\".split(\".\"))\n"
     "R = \"new\" if (x, y) >= (12, 1) and not 1 < y < 3 and \"a\" not in \"xyz\" else \"old\"",
     "new"},
    {"import os.path as p, os\n"
     "from glob import glob\n"
     "R = p.basename(p.dirname(sorted(glob(p.join(\"sub\", \"*.cu\")))[0])) + "
     "os.getenv(\"WL_UNSET\", \"-d\")",
     "sub-d"},
    {"n = 1\n"
     "def g():\n"
     "    global n\n"
     "    n = n << 3\n"
     "g()\n"
     "while n < 100:\n"
     "    n *= 2\n"
     "R = max([\"90\", str(n)], key=int)",
     "128"},
    {"try:\n"
     "    import os\n"
     "    R = \"\"\"a'b\"\"\" r\"x\" if False else \"ok\"\n"
     "except ImportError:\n"
     "    R = \"no\"",
     "ok"},
};

/* `command` prints R, and the build gives it as the macro A. */
static void compare(const char *file, const char *text, const char *command, const Row *row)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("a.cu", "A", "sub/b.cu", "", "data.txt", "x\nv1\n", file, text);
    g_autofree char *flag = g_strdup_printf("-DA=\"%s\"", row->value);
    g_autofree char *line = g_strconcat(row->value, "\n", NULL);
    g_autoptr(WlOutcome) real = wl_outcome_of(command);
    ck_assert_str_eq(real->out, line);
    ck_assert_str_eq(wl_workspace_flags(tree, "a.cu"), g_strdelimit(flag, ";", '|'));
}

START_TEST(cmake_agrees)
{
    g_autofree char *text =
        g_strconcat("cmake_minimum_required(VERSION 3.25)\n", cmake_rows[_i].script,
                    "\nmessage(\"${R}\")\nstring(REPLACE \";\" | R \"${R}\")\n"
                    "set(CMAKE_CUDA_FLAGS \"'-DA=\\\"${R}\\\"'\")\n",
                    NULL);
    compare("CMakeLists.txt", text, "cmake -P CMakeLists.txt 2>&1", &cmake_rows[_i]);
}
END_TEST

START_TEST(make_agrees)
{
    g_autofree char *text = g_strconcat("all: a.o\n", make_rows[_i].script,
                                        "\n%.o: %.cu\n\tnvcc '-DA=\"$(R)\"' $<\n", NULL);
    compare("Makefile", text, "make -n --no-print-directory | cut -d '\"' -f 2", &make_rows[_i]);
}
END_TEST

START_TEST(python_agrees)
{
    g_autofree char *text =
        g_strconcat(python_rows[_i].script,
                    "\nprint(R)\nif __name__ != '__main__':\n    CUDAExtension('x', ['a.cu'], "
                    "define_macros=[('A', '\"' + R + '\"')])\n",
                    NULL);
    compare("setup.py", text, "python3 setup.py", &python_rows[_i]);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("build_languages");
    TCase *tests = tcase_create("build_languages");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, cmake_agrees, 0, G_N_ELEMENTS(cmake_rows));
    tcase_add_loop_test(tests, make_agrees, 0, G_N_ELEMENTS(make_rows));
    tcase_add_loop_test(tests, python_agrees, 0, G_N_ELEMENTS(python_rows));
    suite_add_tcase(suite, tests);
    return suite;
}
