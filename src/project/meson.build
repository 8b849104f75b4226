sources += files(
  'options.c',
  'unit.c',
)
