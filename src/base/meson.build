sources += files(
  'cache.c',
  'disk.c',
  'embedded.c',
  'error.c',
  'files.c',
  'git.c',
  'journal.c',
  'json.c',
  'memo.c',
  'overlay.c',
  'paths.c',
  'prune.c',
  'regex.c',
  'room.c',
  'spelling.c',
  'stamp.c',
  'tables.c',
  'thread.c',
  'timer.c',
  'yaml.c',
)

# See embedded.h.
embed = [find_program('embed.py'), '@OUTPUT@', '@DEPFILE@']
root = meson.project_source_root()
