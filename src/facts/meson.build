sources += files(
  'facts.c',
  'merge.c',
  'record.c',
  'verdicts.c',
)
