# libre2d. All code is built with hidden visibility, and re2d.h marks what is exported.
api_sources = files(
  'codes.c',
  'compile.c',
  'context.c',
  'draw.c',
  'edit.c',
  'explain.c',
  'image.c',
  'landscape.c',
  'landscape_draw.c',
  'landscape_view.c',
  'pictures.c',
  'player.c',
  'query.c',
  'state.c',
  'strokes.c',
  'watch.c',
  'world.c',
)
api_code = static_library(
  're2d_api',
  api_sources,
  c_args: host_machine.system() == 'windows' ? '-DRE2DB_API=__declspec(dllexport)' : [],
  dependencies: re2d,
)

# OpenMP's named locks ignore visibility.
exports = '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'
shared_re2d = shared_library(
  're2d',
  link_whole: api_code,
  dependencies: re2d,
  link_args: host_machine.system() == 'linux' ? exports : [],
  link_depends: 'exports.map',
  version: meson.project_version(),
  soversion: '0.2',
  install: true,
)

# In an archive, hidden names can still clash with the host's, and the engine's also start re2d_.
# Where the tools allow, all is joined into one object and those names are made local.
archives = [library_code, formats, core]
objcopy = find_program('objcopy', required: false)
if host_machine.system() == 'linux' and objcopy.found() and not meson.is_cross_build() and not get_option('b_lto')
  joined = custom_target(
    input: [api_code] + archives,
    output: 'joined.o',
    command: [
      cc.cmd_array(), '-r', '-nostdlib', '-Wl,-d', '-o', '@OUTPUT@',
      '-Wl,--whole-archive', '@INPUT0@', '-Wl,--no-whole-archive', '@INPUT@',
    ],
  )
  sealed = custom_target(
    input: joined,
    output: 're2d.o',
    command: [objcopy, '--wildcard', '--keep-global-symbol=re2db_*', '@INPUT@', '@OUTPUT@'],
  )
  static_re2d = static_library('re2d', sealed, install: true)
else
  static_re2d = static_library('re2d', link_whole: [api_code] + archives, install: true)
endif

libre2d = declare_dependency(
  link_with: get_option('default_library') == 'static' ? static_re2d : shared_re2d,
  include_directories: include_directories('../../include'),
  dependencies: get_option('default_library') == 'static' ? base_deps + format_deps : [],
)
meson.override_dependency('re2d', libre2d)

import('pkgconfig').generate(
  name: 're2d',
  description: 'Compiles, queries and draws worlds and landscapes for the Re2D engine',
  libraries: ['-L${libdir}', '-lre2d'],
  libraries_private: base_deps + format_deps,
)
install_headers('../../include/re2d/re2d.h', '../../include/re2d/editor.h', subdir: 're2d')
