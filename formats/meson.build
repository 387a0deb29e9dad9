format_sources = files(
  'bytes.c',
  'deflate.c',
  'file.c',
  'heightmap/heightmap_file.c',
  'heightmap/png_heights.c',
  'heightmap/raw_heights.c',
  'heightmap/text_heights.c',
  'heightmap/tiff_heights.c',
  'image/exr.c',
  'image/png_read.c',
  'image/png_write.c',
  'json/document.c',
  'json/fields.c',
  'json/locate.c',
  'json/scan.c',
  'json/writer.c',
  'landscape/arrays.c',
  'landscape/export.c',
  'landscape/folder_read.c',
  'landscape/folder_write.c',
  'landscape/recipe_file.c',
  'landscape/recipe_rules.c',
  'path.c',
  'scene/bindings.c',
  'scene/look.c',
  'scene/scene_file.c',
  'scene/selector.c',
  'world/brushes.c',
  'world/compiler_block.c',
  'world/elements.c',
  'world/light_file.c',
  'world/metadata.c',
  'world/source.c',
  'world/wire_read.c',
  'world/wire_write.c',
  'world/world_encode.c',
  'world/world_load.c',
  'world/world_save.c',
)

format_deps = [dependency('libcjson'), dependency('libpng'), dependency('zlib')]
format_flags = []

libdeflate = cc.find_library('deflate', has_headers: 'libdeflate.h', required: get_option('libdeflate'))
if libdeflate.found()
  format_deps += libdeflate
  format_flags += '-DRE2D_HAVE_LIBDEFLATE'
endif

libtiff = dependency('libtiff-4', required: get_option('tiff'))
if libtiff.found()
  format_deps += libtiff
  format_flags += '-DRE2D_HAVE_LIBTIFF'
endif

openexr = dependency('OpenEXR', version: '>=3.1', include_type: 'system', required: get_option('openexr'))
if openexr.found()
  format_deps += openexr
  format_flags += '-DRE2D_HAVE_OPENEXR'
endif

formats = static_library(
  're2d_formats',
  format_sources,
  c_args: format_flags,
  include_directories: includes,
  dependencies: base_deps + format_deps,
)
re2d = declare_dependency(
  link_with: [formats, core],
  include_directories: includes,
  dependencies: base_deps + format_deps,
)

executable('make-art', '../tools/make_art.c', dependencies: re2d)
