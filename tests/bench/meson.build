bench_sources = files(
  '../lightmap/path_tracer.c',
  '../lightmap/subjects.c',
  '../scene/awkward_maps.c',
  'awkward.c',
  'bakes.c',
  'frames.c',
  'grid.c',
  'landscapes.c',
  'level.c',
  'light.c',
  'light_growth.c',
  'light_rays.c',
  'main.c',
  'measure.c',
  'play.c',
  'rays.c',
)
executable('bench', bench_sources, c_args: places, link_with: api_code, dependencies: [re2d, embree])
