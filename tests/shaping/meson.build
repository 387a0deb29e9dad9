suite_sources += files(
  'coasts.c',
  'edits.c',
  'island.c',
  'players.c',
  'ways.c',
)
