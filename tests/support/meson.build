suite_sources += files(
  'oracle.c',
  'random_map.c',
  'support.c',
)
