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

# Only the headers are used here: the library itself is loaded on demand (see libclang.h).
libraries += declare_dependency(
  compile_args: ['-isystem', llvm_prefix / 'include', '-DWL_LLVM_PREFIX="@0@"'.format(llvm_prefix)])

sources += files(
  'libclang.c',
)
