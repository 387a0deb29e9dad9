core_sources += files(
  'codes.c',
  'faces.c',
  'level.c',
  'materials.c',
  'mend.c',
  'pack.c',
  'paint.c',
  'seams.c',
  'skins.c',
  'span_light.c',
  'texture.c',
  'views.c',
)
