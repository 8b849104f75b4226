sources += files(
  'actions.c',
  'analysis.c',
  'channel.c',
  'effects.c',
  'figures.c',
  'follow.c',
  'frames.c',
  'publish.c',
  'queries.c',
  'server.c',
  'view.c',
  'workspace.c',
)
