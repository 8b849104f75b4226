sources += files(
  'error.c',
  'tables.c',
)
