llvm_prefix = get_option('llvm_prefix')
if llvm_prefix == ''
  foreach version : ['19', '20', '21', '22', '23']
    foreach folder : ['/usr/lib/llvm-', '/usr/lib64/llvm', '/usr/lib/llvm']
      if llvm_prefix == '' and fs.exists(folder + version / 'include/clang-c/Index.h')
        llvm_prefix = folder + version
      endif
    endforeach
  endforeach
endif
if llvm_prefix == ''
  error('libclang 19 or newer was not found: install libclang-19-dev, or set -Dllvm_prefix')
endif

# The library is loaded on demand (see libclang.h), and by its soname: the plain libclang.so comes
# only with the development package.
libclang_link = llvm_prefix / 'lib/libclang.so'
if not fs.exists(libclang_link)
  libclang_link = llvm_prefix / 'lib64/libclang.so'
endif
libclang_file = run_command('realpath', libclang_link, check: true).stdout().strip()
libclang_headers = run_command(find_program('objdump'), '-p', libclang_file, check: true).stdout()
libclang_path = fs.parent(libclang_file) / libclang_headers.split('SONAME')[1].split()[0]

# clang's own headers, such as stddef.h.
llvm_major = fs.name(libclang_path).split('.so.')[1].split('.')[0]
clang_resources = ''
foreach folder : [llvm_prefix / 'lib', llvm_prefix / 'lib64', '/usr/lib']
  if clang_resources == '' and fs.exists(folder / 'clang' / llvm_major / 'include/stddef.h')
    clang_resources = folder / 'clang' / llvm_major
  endif
endforeach
if clang_resources == ''
  error('the headers of clang @0@ were not found: install libclang-common-@0@-dev'.format(llvm_major))
endif

libraries += declare_dependency(compile_args: [
  '-isystem', llvm_prefix / 'include',
  '-DWL_LIBCLANG_PATH="@0@"'.format(libclang_path),
  '-DWL_CLANG_RESOURCES="@0@"'.format(clang_resources),
])

sources += custom_target(output: 'builtin_headers.c', depfile: 'builtin_headers.d',
                         command: [embed, 'wl_builtin_headers', root / 'builtin', '*'])

sources += files(
  'archs.c',
  'attempt.c',
  'clang/diagnostic.c',
  'clang/edits.c',
  'clang/environment.c',
  'clang/include_graph.c',
  'clang/invocation.c',
  'clang/libclang.c',
  'clang/pass.c',
  'inputs.c',
  'parser.c',
  'pch/bounds.c',
  'pch/layers.c',
  'pch/preamble.c',
  'pch/store.c',
  'repair/controls.c',
  'repair/damage.c',
  'repair/gaps.c',
  'repair/losses.c',
  'repair/names.c',
  'repair/occurrences.c',
  'repair/outline.c',
  'repair/placeholders.c',
  'repair/reasons.c',
  'repair/repair.c',
  'repair/rewrite.c',
)
subdir('lower')
