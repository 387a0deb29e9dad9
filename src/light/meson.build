core_sources += files(
  'equations.c',
  'lamps.c',
  'reach.c',
  'shadows.c',
)
