sources += files(
  'lexer.c',
  'lines.c',
  'source.c',
  'tokens.c',
)
