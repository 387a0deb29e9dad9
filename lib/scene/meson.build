lib_sources += files(
  'apply.c',
  'images.c',
  'scene_file.c',
)
