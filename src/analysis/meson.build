sources += files(
  'analysis.c',
  'arch_dependence.c',
  'declarations.c',
  'roots.c',
)
