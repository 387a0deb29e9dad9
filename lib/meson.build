lib_sources = files(
  'asset.c',
  'codes.c',
  'file_record.c',
  'files.c',
  'lookalike.c',
  'output.c',
  'output_folder.c',
  'path.c',
)
subdir('gpu')
subdir('scene')
subdir('level')
subdir('landscape')
subdir('os')

library_code = static_library(
  're2d_lib',
  lib_sources,
  include_directories: includes,
  dependencies: base_deps + format_deps,
)
re2d = declare_dependency(
  link_with: [library_code, formats, core],
  include_directories: includes,
  dependencies: base_deps + format_deps,
)

subdir('api')

executable('make-art', '../tools/make_art.c', dependencies: re2d)
