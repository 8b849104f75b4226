sources += files(
  'index.c',
  'lexer.c',
  'outline.c',
  'store.c',
  'summary.c',
)
