sources += files(
  'facts.c',
)
