sdl = dependency('sdl2', version: '>=2.0.16', include_type: 'system', required: get_option('viewer'))
viewer_sources = files(
  'landscape.c',
  'load.c',
  'main.c',
  'options.c',
  'paint.c',
  'panel.c',
  'screen.c',
  'text.c',
  'viewer.c',
  'walk.c',
  'window.c',
  'world.c',
)
