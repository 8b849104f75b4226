check = dependency('check', required: get_option('tests'))
if not check.found()
  subdir_done()
endif

support = static_library('support', files(
  'support/contents.c',
  'support/delivery.c',
  'support/editor.c',
  'support/main.c',
  'support/lowered.c',
  'support/mutate.c',
  'support/parsing.c',
  'support/program.c',
  'support/random_program.c', 'support/random_kernel.c',
  'support/workspace.c',
  'support/tree.c',
), dependencies: [core_dep, check])

# test_NAME.c defines wl_test_suite().
suites = [
  'fix',
  'formats',
  'builtin_headers',
  'hardware',
  'report',
  'checks',
  'discovery',
  'compile_commands',
  'build_files',
  'build_languages',
  'build_options',
  'configuration',
  'coverage',
  'index',
  'ptxas',
  'link_plan',
  'parse_files',
  'parse_repair',
  'parse_wording',
  'link_dependencies',
  'lower_expressions',
  'lower_objects',
  'lower_rows',
  'lower_statements',
  'soundness',
  'counter_examples',
  'values',
  'memory',
  'tables',
  'text',
  'pool',
  'suppressions',
]

# These run the program itself.
program_suites = [
  'across_files',
  'cures',
  'fixtures',
  'pages',
  'manual',
  'baseline',
  'builds',
  'cache',
  'callers',
  'command_line',
  'compiler_macros',
  'faults',
  'files',
  'cmake',
  'gate',
  'hook',
  'install',
  'pull_requests',
  'repository',
  'resources',
  'mutations',
  'parts',
  'splice',
  'replay',
  'safe_fixes',
  'shapes',
  'since',
  'limits',
  'spills',
  'unused',
  'commands',
  'editors',
  'lsp',
]

# GCC's leak checker misreads the thread-local storage of a library that is loaded on demand, and
# crashes now and then.
leak_checker = {'LSAN_OPTIONS': 'intercept_tls_get_addr=0'}

foreach name : suites + program_suites
  suite = executable('test_' + name, 'test_' + name + '.c', link_with: support,
                     dependencies: [core_dep, check], build_by_default: false)
  test(name, suite, timeout: 900, depends: name in program_suites ? [warplint, manual, completions] : [],
       env: leak_checker + {'WL_SOURCE_ROOT': meson.project_source_root(), 'WL_PROGRAM': warplint.full_path()})
endforeach

# The toolkit's own occupancy calculator is an oracle, where one is installed.
nvcc = find_program('nvcc', required: false)
toolkit_headers = '-isystem' + (nvcc.found() ? fs.parent(nvcc.full_path()) / '../include' : '/usr/include')
test('toolkit_occupancy',
     executable('test_toolkit_occupancy', 'test_toolkit_occupancy.c', c_args: toolkit_headers,
                link_with: support, dependencies: [core_dep, check], build_by_default: false))

executable('dump-ir', 'dump_ir.c', dependencies: core_dep, build_by_default: false)
subdir('fuzz')
