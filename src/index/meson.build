sources += files(
  'callers.c',
  'index.c',
  'marks.c',
  'outline.c',
  'outline_code.c',
  'plan.c',
  'slice.c',
  'store.c',
  'summary.c',
  'symbol.c',
  'users.c',
  'wants.c',
)
