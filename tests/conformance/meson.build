suite_sources += files(
  'images.c',
  'worlds.c',
)
