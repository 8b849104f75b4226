# Finds libclang and the headers that go with it.
llvm_prefixes = [get_option('llvm_prefix')]
if llvm_prefixes == ['']
  llvm_prefixes = [run_command('printenv', 'CONDA_PREFIX', check: false).stdout().strip()]
  foreach version : ['19', '20', '21', '22', '23']
    llvm_prefixes += ['/usr/lib/llvm-' + version, '/usr/lib64/llvm' + version,
                      '/usr/lib/llvm' + version]
  endforeach
  llvm_prefixes += ['/usr/local', '/usr']
endif

# The library's name does not tell the version: outside Debian it is libclang.so.13 for all.
llvm_prefix = ''
foreach prefix : llvm_prefixes
  version_file = prefix / 'include/clang/Basic/Version.inc'
  if prefix != '' and fs.exists(version_file) and fs.exists(prefix / 'include/clang-c/Index.h')
    llvm_major = fs.read(version_file).split('CLANG_VERSION_MAJOR ')[1].split()[0]
    if llvm_major.to_int() >= 19
      llvm_prefix = prefix
      break
    endif
  endif
endforeach
if llvm_prefix == ''
  error('libclang 19 or newer was not found: install libclang-19-dev, or clangdev from',
        'conda-forge, or set -Dllvm_prefix')
endif

# The library is loaded on demand (see libclang.h), and by its soname: the plain libclang.so comes
# only with the development package.
libclang_link = llvm_prefix / 'lib64/libclang.so'
if not fs.exists(libclang_link)
  libclang_link = llvm_prefix / 'lib/libclang.so'
endif
libclang_file = run_command('realpath', libclang_link, check: true).stdout().strip()
libclang_headers = run_command(find_program('objdump'), '-p', libclang_file, check: true).stdout()
libclang_path = fs.parent(libclang_file) / libclang_headers.split('SONAME')[1].split()[0]

# clang's own headers, such as stddef.h.
clang_resources = ''
foreach folder : [llvm_prefix / 'lib', llvm_prefix / 'lib64', '/usr/lib']
  if clang_resources == '' and fs.exists(folder / 'clang' / llvm_major / 'include/stddef.h')
    clang_resources = folder / 'clang' / llvm_major
  endif
endforeach
if clang_resources == ''
  error('the headers of clang @0@ were not found: install libclang-common-@0@-dev'.format(llvm_major))
endif

# A conda environment has C and C++ libraries of its own, and the system may have none.
conda_target = host_machine.cpu() + '-conda-linux-gnu'
sysroot = llvm_prefix / conda_target / 'sysroot'
cxx_headers = run_command('find', llvm_prefix / 'lib/gcc' / conda_target, '-maxdepth', '3',
                          '-path', '*/include/c++', '-print', '-quit', check: false).stdout().strip()
if cxx_headers == '' or not fs.is_dir(sysroot)
  sysroot = ''
endif

# A libLLVM that loads sooner, if LLVM's static libraries are here and can be linked. Its name ties
# it to this very libclang; see installation.c.
if fs.exists(fs.parent(libclang_link) / 'libLLVMSupport.a') and not get_option('bundle')
  libclang_stamp = run_command('stat', '--format=%s-%Y', libclang_file, check: true).stdout().strip()
  linking = run_command('link_small_llvm.sh', libclang_file, fs.parent(libclang_link),
                        meson.project_build_root() / 'libLLVM-@0@.so'.format(libclang_stamp),
                        cc.cmd_array(), check: false)
  summary('Small libLLVM', linking.returncode() == 0, bool_yn: true)
endif

configured = configuration_data()
foreach name, path : {
  'WL_LIBCLANG_PATH': libclang_path,
  'WL_CLANG_RESOURCES': clang_resources,
  'WL_SYSROOT': sysroot,
  'WL_CXX_HEADERS': cxx_headers,
}
  configured.set_quoted(name, get_option('bundle') ? '' : path)
endforeach
configured.set_quoted('WL_CXX_TARGET', conda_target)
configure_file(output: 'configured.h', configuration: configured)

libraries += declare_dependency(compile_args: ['-isystem', llvm_prefix / 'include'])
