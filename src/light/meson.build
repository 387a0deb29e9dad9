core_sources += files(
  'lamps.c',
  'reach.c',
  'shadows.c',
)
