sources += files(
  'baseline.c',
  'compare.c',
  'quotes.c',
  'regression.c',
  'revision.c',
  'statements.c',
  'suppressions.c',
  'unused.c',
)
