suite_sources += files(
  'costs.c',
  'drawing.c',
  'edits.c',
  'selectors.c',
  'twins.c',
)
