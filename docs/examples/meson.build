project('game')
re2dbake = find_program('re2dbake')

custom_target(
  input: 'maps/hall.re2dmap',
  output: ['hall.re2dworld', 'hall.re2dlight'],
  command: [re2dbake, 'bake', '@INPUT@', '-o', '@OUTPUT0@', '--quiet'],
  build_by_default: true,
)
custom_target(
  input: 'scenes/hall.json',
  output: 'hall.png',
  depfile: 'hall.png.d',
  command: [re2dbake, 'render', '@INPUT@', '-o', '@OUTPUT@', '--depfile', '@DEPFILE@', '--quiet'],
  build_by_default: true,
)
