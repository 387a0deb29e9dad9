suite_sources += files(
  'awkward_maps.c',
  'costs.c',
  'drawing.c',
  'edits.c',
  'growth.c',
  'selectors.c',
  'twins.c',
)
