core_sources += files(
  'line.c',
  'river.c',
  'road.c',
  'route.c',
  'scatter.c',
  'sculpt.c',
  'shapes.c',
)
