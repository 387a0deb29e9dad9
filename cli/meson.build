cli_sources = files(
  'bake.c',
  'bindings.c',
  'check.c',
  'codes.c',
  'commands.c',
  'compare.c',
  'depfile.c',
  'export.c',
  'generate.c',
  'help.c',
  'info.c',
  'init.c',
  'input.c',
  'land_shot.c',
  'land_source.c',
  'landscape.c',
  'level.c',
  'options.c',
  'outputs.c',
  'print.c',
  'query.c',
  'query_light.c',
  'query_world.c',
  'render.c',
  'render_land.c',
  'render_world.c',
  'run.c',
  'settings.c',
  'shot.c',
  'version.c',
  'view.c',
)
subdir('compat')
subdir('project')
subdir('view')

features = []
foreach name, found : {'tiff': libtiff.found(), 'openexr': openexr.found(), 'gpu': have_gl, 'viewer': sdl.found()}
  features += found ? [name] : []
endforeach
build_facts = [cc.get_id(), cc.version(), get_option('optimization')]
foreach argument : get_option('c_args')
  # Packagers map their build folder away with these, and it is no part of the program.
  build_facts += argument.contains('-prefix-map=') ? [] : [argument]
endforeach
foreach library : format_deps
  build_facts += library.type_name() == 'library' ? [] : [library.version()]
endforeach
cli_sources += custom_target(
  output: 'build_id.c',
  depfile: 'build_id.d',
  command: [
    find_program('../tools/build_id.py'),
    meson.project_source_root(),
    '@OUTPUT@',
    '@DEPFILE@',
    ' '.join(features),
    build_facts,
  ],
)
