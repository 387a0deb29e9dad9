executable(
  'bench',
  files('bakes.c', 'frames.c', 'grid.c', 'landscapes.c', 'main.c', 'measure.c', 'rays.c'),
  c_args: places,
  dependencies: [re2d, embree],
)
