sources += files(
  'dump.c',
  'ir.c',
  'launch_apis.c',
  'translation.c',
)
