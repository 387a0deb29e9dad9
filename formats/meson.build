format_sources = files(
  'bytes.c',
  'deflate.c',
)
subdir('json')
subdir('image')
subdir('heightmap')
subdir('world')
subdir('scene')
subdir('level')
subdir('landscape')

format_deps = [dependency('libcjson'), dependency('libpng'), dependency('zlib'), dependency('libdeflate')]
format_flags = []

if host_machine.system() == 'windows'
  format_flags += '-I' + meson.project_source_root() / 'lib/os/windows/include'
else
  format_deps += dependency('iconv')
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
