sources += files(
  'guards.c',
  'lexer.c',
  'lines.c',
  'source.c',
  'sources.c',
  'statements.c',
  'tokens.c',
)
