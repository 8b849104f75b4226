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
    {"Makefile", "ifeq ($(shell uname),Linux)\nFLAGS = -DA\nelse\nFLAGS = -DB\nendif\n" RULE, ""},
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
    {"Makefile", "include flags.mk\ninclude Makefile\n" RULE, "-DC"},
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
     ""},
    {"CMakeLists.txt",
     "set(CMAKE_CUDA_ARCHITECTURES native)\nset(CMAKE_CXX_FLAGS \"-arch=sm_60 -DA\")", ""},
    {"CMakeLists.txt",
     "option(X \"\" ON)\noption(Y \"\")\noption(USE_CUDA \"\" OFF)\nif(X AND NOT (Y OR "
     "WIN32))\nadd_definitions(-DA)\nendif()\n"
     "if(Y)\nadd_definitions(-DB)\nelseif(USE_CUDA)\nadd_compile_definitions(C=2)\nendif()",
     "-DA -DC=2"},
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
     " " EXTENSION("f"),
     "-DA -DC"},
    {"setup.py",
     "os.environ['TORCH_CUDA_ARCH_LIST'] = '8.0;9.0a+PTX'\n" EXTENSION(
         "define_macros=[('A', None), ('B', '4')]"),
     "-DA=1 -DB=4 sm_80 sm_90a"},

    {"meson.build",
     "project('x', 'cuda', default_options: ['cuda_std=c++20'])\nadd_project_arguments('-DA', "
     "language: 'cuda')\n"
     "add_project_arguments('-DB', language: 'cpp')\nargs = ['-arch=sm_86']\nif get_option('x')\n  "
     "args += '-DC'\nendif\n"
     "executable('other', 'b.cu', cuda_args: '-arch=sm_60')\nexecutable('a', 'src/a.cu', "
     "cuda_args: args, cpp_args: '-DC')",
     "-DA -std=c++20 sm_86"},
};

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
    tcase_add_loop_test(tests, only_what_a_plain_build_would_use_is_taken, 0, G_N_ELEMENTS(files));
    tcase_add_test(tests, a_folder_inherits_from_the_cmake_files_above);
    tcase_add_test(tests, the_users_own_macros_win);
    suite_add_tcase(suite, tests);
    return suite;
}
