sources += files(
  'facts.c',
  'record.c',
  'verdicts.c',
)
