sources += files(
  'lexer.c',
  'lines.c',
)
