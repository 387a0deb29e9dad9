core_sources += files(
  'codes.c',
  'lamps.c',
  'layout.c',
  'leaks.c',
)
