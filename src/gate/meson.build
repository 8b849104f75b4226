sources += files(
  'baseline.c',
  'compare.c',
  'regression.c',
  'revision.c',
  'suppressions.c',
  'unused.c',
)
