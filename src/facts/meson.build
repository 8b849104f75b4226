sources += files(
  'facts.c',
  'places.c',
  'record.c',
  'verdicts.c',
)
