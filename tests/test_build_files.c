#include "support/suite.h"
#include "support/workspace.h"

#define RULE "%.o: %.cu\n\t$(NVCC) $(FLAGS) -c $< -o $@\n"
#define EXTENSION(arguments)                                                                       \
    "setup(ext_modules=[CUDAExtension('x', ['src/a.cu'], " arguments ")])\n"

static const struct {
    const char *name, *text, *flags;
} files[] = {
    {"Makefile",
     "FLAGS = -arch=$(ARCH) -Iinc -Igone -DA=1 -DUNUSED -G\nARCH ?= sm_80\nARCH ?= sm_90\n" RULE,
     "-Iinc -DA=1 sm_80"},
    {"Makefile", "FLAGS := -DA \\\r\n -std=c++20 # -arch=sm_60\r\n%.o: %.cu\r\n\tnvcc $(FLAGS)\r\n",
     "-DA -std=c++20"},
    {"Makefile",
     "DEBUG = no\nifeq ($(DEBUG),yes)\nFLAGS = -DA\nelse ifdef OS\nFLAGS = -DC\nelse\nFLAGS = "
     "-DB\nendif\n" RULE,
     "-DB"},
    {"Makefile", "ifeq ($(shell uname),Linux)\nFLAGS = -DA\nelse\nFLAGS = -DB\nendif\n" RULE,
     "-DA"},
    {"Makefile", "FLAGS = -arch=sm_$(shell query) -DA=$(shell date) -DB -arch=native\n" RULE,
     "-DB"},
    {"Makefile",
     "GPU=0\nOTHER=0\nifeq ($(GPU), 1)\nFLAGS += -DA\nendif\nifeq ($(OTHER), 1)\nFLAGS += "
     "-DB\nendif\n" RULE,
     "-DA"},
    {"Makefile",
     "SMS = 75 86\nFLAGS = $(foreach s,$(SMS),-gencode arch=compute_$(s),code=sm_$(s)) $(addprefix "
     "-D,A B)\n" RULE,
     "-DA -DB sm_75 sm_86"},
    {"Makefile", "%.o: %.cpp\n\t$(CXX) -DC -std=c++11\n" RULE "special: src/a.cu\n\tnvcc -DB $^\n",
     "-DB"},
    {"Makefile", "all:\n\t@echo nvcc -arch=sm_60\n\thipcc -DA a.cu\n", ""},
    {"Makefile", "include flags.mk\n-include none.mk\n" RULE, "-DC"},
    {"Makefile", "FLAGS = $(FLAGS) $(FLAGS) $(FLAGS)\n" RULE, ""},

    {"CMakeLists.txt",
     "set(CMAKE_CUDA_ARCHITECTURES 80 86-real) # 60\n#[[\nset(CMAKE_CUDA_ARCHITECTURES 70)]]\n"
     "SET(CMAKE_CUDA_STANDARD 20)\ninclude_directories(${CMAKE_SOURCE_DIR}/inc ${Other_DIRS})",
     "-Iinc -std=c++20 sm_80 sm_86"},
    {"CMakeLists.txt",
     "if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)\nset(CMAKE_CUDA_ARCHITECTURES \"75;90a\")\nendif()",
     "sm_75 sm_90a"},
    {"CMakeLists.txt",
     "if(FAST)\nset(CMAKE_CUDA_ARCHITECTURES 90)\nelse()\nset(CMAKE_CUDA_ARCHITECTURES "
     "60)\nendif()",
     "sm_60"},
    {"CMakeLists.txt",
     "set(CMAKE_CUDA_ARCHITECTURES native)\nset(CMAKE_CXX_FLAGS \"-arch=sm_60 -DA\")", ""},
    {"CMakeLists.txt",
     "option(X \"\" ON)\noption(Z \"\")\noption(USE_CUDA \"\" OFF)\nif(X AND NOT (Z OR "
     "WIN32))\nadd_definitions(-DA)\nendif()\n"
     "if(Z)\nadd_definitions(-DB)\nelseif(USE_CUDA)\nadd_compile_definitions(C=2)\nendif()",
     "-DC=2 -DA"},
    {"CMakeLists.txt",
     "function(f)\nadd_definitions(-DA)\nendfunction()\nstring(APPEND CMAKE_CUDA_FLAGS \" "
     "-maxrregcount=64 -G\")",
     "-maxrregcount=64"},
    {"CMakeLists.txt",
     "add_library(base INTERFACE)\ntarget_compile_definitions(base INTERFACE "
     "A)\nadd_executable(other b.cu)\n"
     "target_compile_definitions(other PRIVATE B)\nfile(GLOB all src/*.cu)\nadd_executable(app "
     "${all})\ntarget_link_libraries(app base)\n"
     "set_target_properties(app PROPERTIES CUDA_ARCHITECTURES 89 CUDA_SEPARABLE_COMPILATION ON)",
     "-DA -rdc sm_89"},
    {"CMakeLists.txt",
     "add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-DA --default-stream per-thread> "
     "\"$<$<COMPILE_LANGUAGE:CXX>:-DB>\""
     " \"$<$<CONFIG:Debug>:-G;-DC>\")",
     "-DA per-thread"},

    {"setup.py",
     "flags = ['-DA']\nflags += [\"-gencode\", \"arch=compute_80,code=sm_80\"]\nif new:\n    "
     "flags.append('-arch=sm_90')\n" EXTENSION(
         "extra_compile_args={'cxx': ['-DB'], 'nvcc': flags}"),
     "-DA sm_80"},
    {"setup.py",
     "def flags():\n    \"\"\"Not -DB.\"\"\"\n    return ['-std=c++20', '-DA' if x else '-DB', "
     "f'-DC={n}']\n" EXTENSION("extra_compile_args=flags()"),
     "-std=c++20"},
    {"setup.py",
     "if IS_ROCM:\n    f = ['-DB']\nelse:\n    f = ['-DA']\nif wanted:\n    f.append('-DC')\n   "
     " " EXTENSION("extra_compile_args=f"),
     "-DA -DC"},
    {"setup.py",
     "os.environ['TORCH_CUDA_ARCH_LIST'] = '8.0;9.0a+PTX'\n" EXTENSION(
         "define_macros=[('A', None), ('B', '4')]"),
     "-DA -DB=4 sm_80 sm_90a"},

    {"meson.build",
     "project('x', 'cuda', default_options: ['cuda_std=c++20'])\nadd_project_arguments('-DA', "
     "language: 'cuda')\n"
     "add_project_arguments('-DB', language: 'cpp')\nargs = ['-arch=sm_86']\nif get_option('x')\n  "
     "args += '-DC'\nendif\n"
     "executable('other', 'b.cu', cuda_args: '-arch=sm_60')\nexecutable('a', 'src/a.cu', "
     "cuda_args: args, cpp_args: '-DC')",
     "-DA -std=c++20 sm_86"},

    {"CMakeLists.txt",
     "add_library(a src/a.cu)\n"
     "set_target_properties(a PROPERTIES COMPILE_DEFINITIONS A=1)\n"
     "set_source_files_properties(src/a.cu PROPERTIES COMPILE_DEFINITIONS B=2)\n"
     "set_property(TARGET a APPEND PROPERTY COMPILE_OPTIONS -DC=3)",
     "-DA=1 -DB=2 -DC=3"},
    {"CMakeLists.txt",
     "set(CMAKE_CUDA_ARCHITECTURES 90)\n"
     "add_library(a src/a.cu)\n"
     "set(CMAKE_CUDA_ARCHITECTURES 75)\n"
     "add_compile_options(-DA)\n"
     "add_definitions(-DB -DC)\n"
     "remove_definitions(-DC)\n"
     "add_library(b b.cu)",
     "-DB sm_90"},
    {"CMakeLists.txt",
     "function(make name)\n"
     "add_library(${name} ${ARGN})\n"
     "target_link_libraries(${name} PRIVATE x::mid)\n"
     "endfunction()\n"
     "make(a src/a.cu)\n"
     "add_library(mid mid.cpp)\n"
     "add_library(x::mid ALIAS mid)\n"
     "target_compile_definitions(mid PRIVATE A PUBLIC B)\n"
     "target_link_libraries(mid PUBLIC low)\n"
     "add_library(low INTERFACE)\n"
     "target_compile_definitions(low INTERFACE $<IF:$<BOOL:${NO_SUCH}>,C=1,C=2>)",
     "-DB -DC=2"},
    {"CMakeLists.txt",
     "option(TESTS \"\" OFF)\n"
     "if(TESTS)\n"
     "add_definitions(-DA)\n"
     "add_library(a src/a.cu)\n"
     "target_compile_definitions(a PRIVATE B)\n"
     "endif()",
     "-DB"},
    {"CMakeLists.txt",
     "find_package(Foo)\n"
     "if(Foo_FOUND)\n"
     "add_definitions(-DA=2)\n"
     "add_library(a src/a.cu)\n"
     "endif()",
     "-DA=2"},
    {"CMakeLists.txt",
     "set(CMAKE_CUDA_ARCHITECTURES 80)\n"
     "find_package(Foo)\n"
     "if(NOT FOO_FOUND)\n"
     "set(CMAKE_CUDA_ARCHITECTURES 60)\n"
     "message(FATAL_ERROR no)\n"
     "endif()",
     "sm_80"},
    {"CMakeLists.txt",
     "set(CUDA_NVCC_FLAGS -DA)\n"
     "cuda_add_library(a src/a.cu OPTIONS -arch=sm_70)",
     "-DA sm_70"},
    {"CMakeLists.txt",
     "test_big_endian(BIG)\n"
     "add_definitions(-DA=${BIG} -DB=${CMAKE_CXX_BYTE_ORDER})",
     "-DA=0 -DB=LITTLE_ENDIAN"},
    {"Makefile",
     "all: src/a.o\n"
     "src/a.o: FLAGS += -DA\n"
     "FLAGS = -DB\n"
     "debug: ; nvcc -DC src/a.cu\n"
     "%.o: %.cu\n"
     "\tnvcc $(FLAGS) -c $<\n",
     "-DB -DA"},
    {"Makefile",
     "VPATH = src\n"
     "all: a.o\n"
     "a.o: %.o: %.cu\n"
     "\t@mkdir -p x && nvcc -DA -DB=`date` $<\n"
     "b.o: b.cu\n"
     "\tnvcc -DC $<",
     "-DA"},
    {"setup.py",
     "os.environ[\"TORCH_CUDA_ARCH_LIST\"] = \"7.5\"\n"
     "CUDAExtension(\"x\", [\"src/a.cu\"], extra_compile_args={\"nvcc\": [\"-gencode\", "
     "\"arch=compute_90a,code=sm_90a\"]})\n",
     "sm_90a"},
    {"setup.py",
     "import subprocess\n"
     "from packaging.version import Version\n"
     "words = subprocess.check_output([\"nvcc\", \"-V\"]).split()\n"
     "v = Version(words[words.index(\"release\") + 1].split(\",\")[0])\n"
     "CUDAExtension(\"x\", [\"src/a.cu\"], extra_compile_args={\"nvcc\": [\"-arch=sm_90\" if v >= "
     "Version(\"11.8\") else \"-arch=sm_70\"]})\n",
     "sm_90"},
};

/* What is not understood gives no value, and a note where that matters. */
static const struct {
    const char *name, *text, *flags, *note;
} unknowns[] = {
    {"CMakeLists.txt",
     "set(N 2048)\n"
     "mystery(N)\n"
     "add_definitions(-DA=${N} -DB=1)",
     "-DB=1", "the value of A"},
    {"CMakeLists.txt",
     "set(N 2048)\n"
     "string(RANDOM N)\n"
     "add_definitions(-DA=${N} -DUNUSED=${N})",
     "", "the value of A"},
    {"CMakeLists.txt",
     "set(N 2048)\n"
     "execute_process(COMMAND x OUTPUT_VARIABLE o)\n"
     "if(o)\n"
     "set(N 256)\n"
     "endif()\n"
     "add_definitions(-DA=${N})",
     "", "the value of A"},
    {"CMakeLists.txt",
     "function(f)\n"
     "if(EXISTS /x)\n"
     "return()\n"
     "endif()\n"
     "set(N 256 PARENT_SCOPE)\n"
     "endfunction()\n"
     "set(N 2048)\n"
     "f()\n"
     "add_definitions(-DA=${N})",
     "", "the value of A"},
    {"CMakeLists.txt",
     "add_definitions(-DA=2048)\n"
     "if(EXISTS /x)\n"
     "add_compile_options(-UA)\n"
     "endif()",
     "", "the value of A"},
    {"CMakeLists.txt", "add_definitions(-DA=${GIVEN_BY_THE_USER})", "", "the value of A"},
    {"CMakeLists.txt",
     "if(EXISTS /x)\n"
     "add_definitions(-DA -DB=1)\n"
     "endif()\n"
     "set(v old)\nmystery(v)\n"
     "add_compile_definitions(C=\"${v}\")",
     "-DC=\"\"", ""},
    {"CMakeLists.txt",
     "set(CMAKE_CUDA_ARCHITECTURES 80)\n"
     "if(EXISTS /x)\n"
     "list(APPEND CMAKE_CUDA_ARCHITECTURES 90 100)\n"
     "endif()",
     "sm_80", "left out sm_90, sm_100"},
    {"CMakeLists.txt",
     "set(CMAKE_CUDA_ARCHITECTURES 75 90)\n"
     "filter_archs(CMAKE_CUDA_ARCHITECTURES)",
     "", "left out sm_75, sm_90"},
    {"CMakeLists.txt",
     "set(CMAKE_CUDA_ARCHITECTURES 80)\n"
     "if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13)\n"
     "list(APPEND CMAKE_CUDA_ARCHITECTURES 70)\n"
     "endif()",
     "sm_80", "CUDA 13, which leaves out sm_70"},
    {"CMakeLists.txt",
     "add_definitions(-DA)\n"
     "while(1)\n"
     "endwhile()",
     "", "too large or too deeply nested"},
    {"Makefile",
     "N = 2048\n"
     "ifeq ($(shell probe),1)\n"
     "N = 256\n"
     "endif\n"
     "FLAGS = -DA=$(N) -DB\n"
     "%.o: %.cu\n"
     "\tnvcc $(FLAGS) -c $<\n",
     "-DB", "the value of A"},
    {"Makefile",
     "N = 2048\n"
     "$(eval N := $(shell probe))\n"
     "FLAGS = -DA=$(N)\n"
     "%.o: %.cu\n"
     "\tnvcc $(FLAGS) -c $<\n",
     "", "the value of A"},
    {"Makefile",
     "FLAGS = -gencode arch=compute_80,code=sm_80\n"
     "ifneq ($(shell probe),)\n"
     "FLAGS += -gencode arch=compute_90,code=sm_90\n"
     "endif\n"
     "%.o: %.cu\n"
     "\tnvcc $(FLAGS) -c $<\n",
     "sm_80", "left out sm_90"},
    {"Makefile",
     "include Makefile\n"
     "FLAGS = -DA\n"
     "%.o: %.cu\n"
     "\tnvcc $(FLAGS) -c $<\n",
     "", "too large or too deeply nested"},
    {"setup.py",
     "f = [\"-DA=2048\"]\n"
     "mystery(f)\n"
     "CUDAExtension(\"x\", [\"src/a.cu\"], extra_compile_args={\"nvcc\": f + [\"-DB\"]})\n",
     "-DB", "the value of A"},
    {"setup.py",
     "n = 2048\n"
     "match x:\n"
     "    case 1:\n"
     "        n = 256\n"
     "CUDAExtension(\"x\", [\"src/a.cu\"], extra_compile_args={\"nvcc\": [f\"-DA={n}\"]})\n",
     "", "the value of A"},
    {"setup.py",
     "def flags():\n"
     "    f = [\"-DB\"]\n"
     "    if probe():\n"
     "        return f\n"
     "    f.append(\"-DA=2048\")\n"
     "    return f\n"
     "CUDAExtension(\"x\", [\"src/a.cu\"], extra_compile_args={\"nvcc\": flags()})\n",
     "-DB", "the value of A"},
    {"setup.py",
     "f = [\"-gencode\", \"arch=compute_80,code=sm_80\"]\n"
     "if probe():\n"
     "    f += [\"-gencode\", \"arch=compute_90,code=sm_90\"]\n"
     "CUDAExtension(\"x\", [\"src/a.cu\"], extra_compile_args={\"nvcc\": f})\n",
     "sm_80", "left out sm_90"},
};

START_TEST(what_is_not_understood_is_unknown)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("src/a.cu", "int x = A + B + C;", unknowns[_i].name, unknowns[_i].text);
    ck_assert_str_eq(wl_workspace_flags(tree, "src/a.cu"), unknowns[_i].flags);
    const char *said = wl_workspace_discover(tree, "");
    if (*unknowns[_i].note)
        ck_assert_msg(strstr(said, unknowns[_i].note), "%s", said);
    else
        ck_assert_str_eq(said, "src/a.cu");
}
END_TEST

START_TEST(what_the_user_gives_needs_no_note)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE(
        "a.cu", "A", "Makefile", "NVCCFLAGS = -DA=$(shell x) $(if $(shell y),-arch=sm_90)");
    wl_options_add_macro(&tree->options, 'D', "A=2");
    tree->options.archs = g_strsplit("80", " ", -1);
    ck_assert_str_eq(wl_workspace_discover(tree, ""), "a.cu");
}
END_TEST

START_TEST(the_outermost_build_that_lists_a_file_wins)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE(
        "CMakeLists.txt",
        "set(CMAKE_CUDA_ARCHITECTURES native)\nfile(GLOB all src/a*.cu)\nadd_library(a ${all})",
        "src/makefile", "all: a.cu b.cu\n\tnvcc -arch=sm_60 $^", "src/a.cu", "", "src/b.cu", "");
    ck_assert_str_eq(wl_workspace_flags(tree, "src/a.cu"), "");
    ck_assert_str_eq(wl_workspace_flags(tree, "src/b.cu"), "sm_60");
}
END_TEST

START_TEST(each_of_many_folders_sees_those_above_it)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE(
        "CMakeLists.txt", "function(program n)\nadd_executable(p${n} "
                          "a.cu)\ntarget_compile_definitions(p${n} PRIVATE A=${n})\nendfunction()\n"
                          "foreach(n RANGE 199)\nadd_subdirectory(d${n})\nendforeach()");
    for (guint i = 0; i < 200; i += 199) {
        g_autofree char *list = g_strdup_printf("d%u/CMakeLists.txt", i),
                        *source = g_strdup_printf("d%u/a.cu", i);
        g_autofree char *call = g_strdup_printf("program(%u)", i),
                        *flag = g_strdup_printf("-DA=%u", i);
        wl_tree_write(list, call);
        wl_tree_write(source, "A");
        ck_assert_str_eq(wl_workspace_flags(tree, source), flag);
    }
}
END_TEST

START_TEST(a_folder_fills_a_target_that_only_an_option_makes)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE(
        "CMakeLists.txt",
        "option(TESTS \"\" OFF)\nif(TESTS)\nadd_executable(tests)\n"
        "target_compile_definitions(tests PRIVATE A)\nadd_subdirectory(t)\nendif()",
        "t/CMakeLists.txt",
        "target_sources(tests PRIVATE a.cu)\ntarget_compile_definitions(tests PRIVATE B)", "t/a.cu",
        "A B");
    ck_assert_str_eq(wl_workspace_flags(tree, "t/a.cu"), "-DA -DB");
}
END_TEST

START_TEST(only_what_a_plain_build_would_use_is_taken)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("src/a.cu", "int x = A + B + C;", "inc/x.h", "", "flags.mk", "FLAGS = -DC",
                     files[_i].name, files[_i].text);
    ck_assert_str_eq(wl_workspace_flags(tree, "src/a.cu"), files[_i].flags);
}
END_TEST

START_TEST(a_folder_inherits_from_the_cmake_files_above)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE(
        "CMakeLists.txt", "project(top)\nset(CMAKE_CUDA_ARCHITECTURES 80)\nadd_definitions(-DA)",
        "sub/CMakeLists.txt",
        "add_library(k a.cu)\ntarget_include_directories(k PUBLIC ${PROJECT_SOURCE_DIR}/inc)",
        "sub/a.cu", "#include <a.h>", "inc/a.h", "#if A\n#endif");
    ck_assert_str_eq(wl_workspace_flags(tree, "sub/a.cu"), "-Iinc -DA sm_80");
    ck_assert_str_eq(wl_workspace_reasons(tree, "sub/a.cu"),
                     "-I inc: from sub/CMakeLists.txt\n-DA: from sub/CMakeLists.txt\ntargets "
                     "sm_80: from sub/CMakeLists.txt");
}
END_TEST

START_TEST(the_users_own_macros_win)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE("a.cu", "N", "Makefile", "NVCCFLAGS = -DN=M -DM=1");
    wl_options_add_macro(&tree->options, 'D', "N=2");
    ck_assert_str_eq(wl_workspace_flags(tree, "a.cu"), "-DN=M -DM=1 -DN=2");
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("build_files");
    TCase *tests = tcase_create("build_files");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, only_what_a_plain_build_would_use_is_taken, 0, G_N_ELEMENTS(files));
    tcase_add_loop_test(tests, what_is_not_understood_is_unknown, 0, G_N_ELEMENTS(unknowns));
    tcase_add_test(tests, what_the_user_gives_needs_no_note);
    tcase_add_test(tests, the_outermost_build_that_lists_a_file_wins);
    tcase_add_test(tests, each_of_many_folders_sees_those_above_it);
    tcase_add_test(tests, a_folder_fills_a_target_that_only_an_option_makes);
    tcase_add_test(tests, a_folder_inherits_from_the_cmake_files_above);
    tcase_add_test(tests, the_users_own_macros_win);
    suite_add_tcase(suite, tests);
    return suite;
}
