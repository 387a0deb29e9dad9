format_sources += files(
  'bindings.c',
  'look.c',
  'scene_file.c',
  'selector.c',
)
