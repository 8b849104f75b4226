sources += files(
  'analysis.c',
  'arch_dependence.c',
  'declarations.c',
  'launches.c',
  'parts.c',
  'references.c',
  'reuse.c',
  'roots.c',
)
