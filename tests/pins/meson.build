suite_sources += files(
  'pins.c',
  'queries.c',
)
