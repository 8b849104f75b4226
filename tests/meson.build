check = dependency('check', required: get_option('tests'))
if not check.found()
  subdir_done()
endif

support = static_library('support', files(
  'support/main.c',
), dependencies: [core_dep, check])

# test_NAME.c defines wl_test_suite().
suites = [
  'tables',
]

foreach name : suites
  suite = executable('test_' + name, 'test_' + name + '.c', link_with: support,
                     dependencies: [core_dep, check], build_by_default: false)
  test(name, suite, timeout: 900, env: {'WL_SOURCE_ROOT': meson.project_source_root()})
endforeach
