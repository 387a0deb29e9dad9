format_sources += files(
  'heightmap_file.c',
  'png_heights.c',
  'raw_heights.c',
  'text_heights.c',
  'tiff_heights.c',
)
