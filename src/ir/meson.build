sources += files(
  'dump.c',
  'ir.c',
  'translation.c',
)
