suite_sources += files(
  'cases.c',
  'exr.c',
  'gdal.c',
  'overlays.c',
  'terrain.c',
  'tiff.c',
)
