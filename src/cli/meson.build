sources += files(
  'occupancy.c',
  'report.c',
  'rules.c',
  'targets.c',
  'lsp.c',
)
