sources += files(
  'guards.c',
  'layout.c',
  'lexer.c',
  'lines.c',
  'mangling.c',
  'source.c',
  'sources.c',
  'statements.c',
  'suppressions.c',
  'tokens.c',
)
