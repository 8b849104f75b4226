sources += files(
  'arguments.c',
  'check.c',
  'console.c',
  'driver.c',
  'init.c',
  'interrupt.c',
  'lsp.c',
  'occupancy.c',
  'report.c',
  'rules.c',
  'since.c',
  'targets.c',
)
