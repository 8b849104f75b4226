sources += files(
  'jobs.c',
  'manifest.c',
  'packing.c',
  'pool.c',
  'results.c',
  'rows.c',
  'run.c',
  'scope.c',
  'session.c',
  'task.c',
  'translator.c',
  'worker.c',
)
