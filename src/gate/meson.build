sources += files(
  'baseline.c',
  'baseline_file.c',
  'likeness.c',
  'match.c',
  'new_limits.c',
  'record.c',
  'regression.c',
  'revision.c',
  'snapshot.c',
  'unused.c',
)
