sources += files(
  'dead_reads.c',
  'frame.c',
  'kernels.c',
  'ptxas_apply.c',
  'ptxas_log.c',
  'shared.c',
  'slices.c',
  'slots.c',
  'summary.c',
  'tally.c',
)
