project('warplint', 'c',
        version: '0.1.0',
        meson_version: '>=0.63',
        default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
fs = import('fs')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DPCRE2_CODE_UNIT_WIDTH=8',
  '-DWL_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2', '-Wvla', '-Wundef',
    '-Wwrite-strings', '-Wpointer-arith', '-Wimplicit-fallthrough'),
  language: 'c')

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

libraries = [
  dependency('glib-2.0', version: '>=2.72', include_type: 'system'),
  dependency('jansson'),
  dependency('yaml-0.1', static: get_option('bundle')),
  dependency('libxxhash', static: get_option('bundle')),
  dependency('libpcre2-8'),
  dependency('threads'),
  cc.find_library('m'),
  cc.find_library('dl', required: false),
]

# Each folder of src adds its files to `sources`.
sources = []
subdir('src')

# The cache tells builds apart by the linker's id.
warplint = executable('warplint', 'src/cli/main.c', dependencies: core_dep,
                      link_args: '-Wl,--build-id', install: true)

# What the program opens rather than links, for scripts/deb.
configure_file(output: 'runtime-files.txt', capture: true,
               command: ['realpath', libclang_path, clang_resources / 'include/stddef.h'])

subdir('man')
subdir('completions')
subdir('cmake')
subdir('tests')
