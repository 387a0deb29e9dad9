format_sources += files(
  'georeference.c',
  'heightmap_file.c',
  'heightmap_kind.c',
  'promises.c',
  'raster.c',
  'raw_heights.c',
  'text_heights.c',
  'tiff_heights.c',
  'tiff_samples.c',
)
