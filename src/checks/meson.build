sources += files(
  'finding.c',
  'rules.c',
)
