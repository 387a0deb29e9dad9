lib_sources += files(
  'apply.c',
  'commit.c',
  'create.c',
  'in_place.c',
  'lazy.c',
  'load.c',
  'play.c',
  'publish.c',
)
