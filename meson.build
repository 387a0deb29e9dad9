project(
  're2dbake',
  'c',
  version: '0.2.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')

# No contraction and no fast-math: outputs must be the same bytes on every machine.
add_project_arguments(
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fvisibility=hidden',
  '-D_GNU_SOURCE',
  '-DRE2D_VERSION="@0@"'.format(meson.project_version()),
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wvla',
  '-Wformat',
  '-Wundef',
  language: 'c',
)
if get_option('b_sanitize') != 'none'
  add_project_arguments('-fsanitize=float-cast-overflow', '-fno-sanitize-recover=all', language: 'c')
endif
if host_machine.system() == 'windows'
  # gcc would check formats by Microsoft's old printf, where MinGW's own is linked.
  add_project_arguments('-Wno-format', language: 'c')
endif

on_macos = host_machine.system() == 'darwin'
openmp = dependency(get_option('openmp') ? 'openmp' : '', required: get_option('openmp') and not on_macos)
if get_option('openmp') and not openmp.found()
  # Apple's clang knows the pragmas, but refuses -fopenmp and leaves the runtime to Homebrew's libomp.
  brew = find_program('brew', required: false)
  keg = brew.found() ? run_command(brew, '--prefix', 'libomp', check: false).stdout().strip() : ''
  libomp = cc.find_library('omp', dirs: keg == '' ? [] : [keg / 'lib'], required: false)
  if libomp.found()
    openmp = declare_dependency(
      compile_args: ['-Xclang', '-fopenmp'] + (keg == '' ? [] : ['-isystem', keg / 'include']),
      dependencies: libomp,
    )
  else
    warning('libomp is not installed, so re2dbake will use one thread')
  endif
endif
if not openmp.found()
  # Some values are used by pragmas alone.
  add_project_arguments('-Wno-unknown-pragmas', '-Wno-unused-parameter', '-Wno-unused-variable', language: 'c')
endif

includes = include_directories('.', 'src', 'include', 'tools')
base_deps = [openmp, cc.find_library('m', required: false)]

subdir('src')
subdir('formats')

embedded_paths = [
  'cli/project/report.html',
  'fixtures/starter/re2dbake.json',
  'fixtures/starter/maps/hall.re2dmap',
  'fixtures/starter/islands/isle.edits',
  'fixtures/starter/islands/isle.json',
  'fixtures/starter/islands/isle.png',
  'fixtures/starter/scenes/hall.json',
  'fixtures/starter/scenes/isle.json',
  'fixtures/starter/textures/bricks.png',
  'formats/level/re2d-level.js',
  'shaders/constants.glsl',
  'shaders/decorator.frag',
  'shaders/decorator.vert',
  'shaders/images.glsl',
  'shaders/land.frag',
  'shaders/land.vert',
  'shaders/land_spot.glsl',
  'shaders/land_tables.glsl',
  'shaders/land_vertex.glsl',
  'shaders/prelude.glsl',
  'shaders/sea.vert',
  'shaders/sprite.frag',
  'shaders/sprite.vert',
  'shaders/sprite_tables.glsl',
  'shaders/world.vert',
  'shaders/world_blended.frag',
  'shaders/world_geometry.glsl',
  'shaders/world_light.glsl',
  'shaders/world_material.glsl',
  'shaders/world_owner.frag',
  'shaders/world_shade.glsl',
  'shaders/world_solid.comp',
  'shaders/world_tables.glsl',
]
embedded = custom_target(
  output: 'embedded.c',
  command: [find_program('tools/embed.sh'), meson.project_source_root(), embedded_paths],
  depend_files: files(embedded_paths),
  capture: true,
)

subdir('lib')
subdir('cli')
commands = declare_dependency(
  link_with: static_library('re2d_cli', cli_sources + gpu_sources, program_sources, embedded, dependencies: re2d),
  dependencies: [re2d, gpu_deps, program_deps],
)
main_source = files('cli/main.c')
re2dbake = executable('re2dbake', main_source, dependencies: commands, install: true)

# A program of its own, so that re2dbake starts without SDL. It sees only the public library.
viewer = []
if sdl.found()
  viewer = executable(
    're2dbake-view',
    viewer_sources,
    include_directories: 'include',
    link_with: static_re2d,
    dependencies: [sdl, base_deps, format_deps, program_deps],
    install: true,
  )
endif

subdir('tests')
subdir('tests/sdl')

manuals = {
  'man': ['re2dbake.1', get_option('mandir') / 'man1'],
  'bash': ['re2dbake.bash', get_option('datadir') / 'bash-completion/completions'],
  'zsh': ['_re2dbake', get_option('datadir') / 'zsh/site-functions'],
  'fish': ['re2dbake.fish', get_option('datadir') / 'fish/vendor_completions.d'],
}
foreach kind, place : meson.can_run_host_binaries() ? manuals : {}
  custom_target(
    output: place[0],
    command: [re2dbake, 'generate', kind],
    capture: true,
    install: true,
    install_dir: place[1],
  )
endforeach

install_headers('include/re2d_landscape.h')
install_headers('include/re2d/landscape.h', subdir: 're2d')
install_subdir('formats/schema', install_dir: get_option('datadir') / 're2dbake')
install_subdir('docs', install_dir: get_option('datadir') / 'doc/re2dbake', strip_directory: true)
install_subdir('shaders', install_dir: get_option('datadir') / 're2dbake')
install_data('LICENSE', install_dir: get_option('datadir') / 'doc/re2dbake')
meson.add_install_script('tools/relink_manual.sh', get_option('datadir'), get_option('includedir'))
