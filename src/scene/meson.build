core_sources += files(
  'codes.c',
  'scene.c',
)
