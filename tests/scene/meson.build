suite_sources += files(
  'awkward_maps.c',
  'costs.c',
  'drawing.c',
  'edits.c',
  'growth.c',
  'runtime.c',
  'scenery.c',
  'selectors.c',
  'twins.c',
)
