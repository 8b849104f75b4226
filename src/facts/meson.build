sources += files(
  'facts.c',
  'record.c',
)
