subdir('clang')

sources += custom_target(output: 'builtin_headers.c', depfile: 'builtin_headers.d',
                         command: [embed, 'wl_builtin_headers', root / 'builtin', '*'])

sources += files(
  'archs.c',
  'attempt.c',
  'clang/diagnostic.c',
  'clang/edits.c',
  'clang/environment.c',
  'clang/include_graph.c',
  'clang/installation.c',
  'clang/invocation.c',
  'clang/libclang.c',
  'clang/pass.c',
  'clang/wording.c',
  'clang/predefined.c',
  'inputs.c',
  'parser.c',
  'pch/bounds.c',
  'pch/layers.c',
  'pch/preamble.c',
  'pch/store.c',
  'repair/causes.c',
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
