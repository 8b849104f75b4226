sources += files(
  'file_kind.c',
  'include_search.c',
  'index.c',
  'marks.c',
  'nearest.c',
  'outline.c',
  'outline_code.c',
  'root.c',
  'summary.c',
  'summary_cache.c',
  'symbol.c',
  'walk.c',
)
