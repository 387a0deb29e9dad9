suite_sources += files(
  'oracle.c',
  'random_map.c',
  'skipped.c',
  'support.c',
)
