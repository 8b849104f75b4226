sources += files(
  'dump.c',
  'ir.c',
  'launch_apis.c',
  'line_map.c',
  'translation.c',
)
