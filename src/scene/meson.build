core_sources += files(
  'codes.c',
  'decal_places.c',
  'edit.c',
  'edit_styles.c',
  'names.c',
  'places.c',
  'query.c',
  'runtime.c',
  'scene.c',
  'selector.c',
)
