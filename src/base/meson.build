core_sources += files(
  'boxes.c',
  'codes.c',
  'diag.c',
  'image.c',
  'maths.c',
  'noise.c',
  'number.c',
  'pattern.c',
  'polygon.c',
  'pool.c',
  'sort.c',
  'text.c',
)
