format_sources += files(
  'bindings.c',
  'costs.c',
  'description.c',
  'explanation.c',
  'land_scene.c',
  'queries.c',
  'selectors.c',
  'styles.c',
)
