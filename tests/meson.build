places = [
  '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
]

criterion = dependency('criterion', required: get_option('tests'))
if criterion.found()
  suite_sources = files('base.c', 'landscape.c', 'layers.c', 'renderer.c')
  subdir('check')
  subdir('cli')
  subdir('compile')
  subdir('conformance')
  subdir('heightmaps')
  subdir('level')
  subdir('library')
  subdir('lightmap')
  subdir('pins')
  subdir('play')
  subdir('scene')
  subdir('schemas')
  subdir('shaping')
  subdir('support')
  subdir('viewer')
  suite = executable('suite', suite_sources, c_args: places, link_with: api_code, dependencies: [re2d, criterion])
  wrapped = ['write', 'fsync', 'flock', 'rename', 'renameat2', 'mkdir', 'open64', 'remove', 'malloc', 'calloc', 'realloc']
  faulty = executable(
    're2dbake-faulty',
    main_source,
    'support/faults.c',
    dependencies: commands,
    link_args: '-Wl,--wrap=' + ',--wrap='.join(wrapped),
  )
  readers = ['re2d_json_get', 're2d_json_text', 're2d_check_keys', 're2d_check_open_keys']
  traced = executable(
    're2dbake-traced',
    main_source,
    'schemas/trace.c',
    dependencies: commands,
    link_args: '-Wl,--wrap=' + ',--wrap='.join(readers),
  )
  test('suite', suite, depends: [re2dbake, viewer, faulty, traced, shared_re2d, static_re2d], timeout: 1800)
  executable('bake-and-draw', '../docs/examples/bake_and_draw.c', dependencies: libre2d)
  executable('island-server', '../docs/examples/island_server.c', dependencies: libre2d)
  executable('island-client', '../docs/examples/island_client.c', include_directories: includes)
  executable('read-vertex', '../docs/examples/read_vertex.c', include_directories: includes)
endif


embree = cc.find_library('embree3', has_headers: 'embree3/rtcore.h', required: get_option('bench'))
if embree.found()
  subdir('bench')
endif

if get_option('fuzz')
  executable('fuzzer', 'fuzz/mutate.c', 'fuzz/targets.c', dependencies: commands, link_args: '-fsanitize=fuzzer')
endif
