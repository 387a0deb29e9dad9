core_sources += files(
  'boxes.c',
  'codes.c',
  'diag.c',
  'glob.c',
  'image.c',
  'maths.c',
  'noise.c',
  'polygon.c',
  'pool.c',
  'sort.c',
  'text.c',
)
