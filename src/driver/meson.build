sources += files(
  'jobs.c',
  'manifest.c',
  'packing.c',
  'pool.c',
  'results.c',
  'run.c',
  'scope.c',
  'session.c',
  'sources.c',
  'task.c',
  'translator.c',
  'worker.c',
)
