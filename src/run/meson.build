sources += files(
  'results.c',
  'sources.c',
)
