bench_sources = files(
  '../scene/awkward_maps.c',
  'awkward.c',
  'bakes.c',
  'frames.c',
  'grid.c',
  'landscapes.c',
  'main.c',
  'measure.c',
  'rays.c',
)
executable('bench', bench_sources, c_args: places, dependencies: [re2d, embree])
