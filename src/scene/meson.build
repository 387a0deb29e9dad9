core_sources += files(
  'codes.c',
  'edit.c',
  'edit_styles.c',
  'names.c',
  'query.c',
  'scene.c',
  'selector.c',
)
