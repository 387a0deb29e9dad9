lib_sources += files(
  'art.c',
  'export.c',
  'folder_read.c',
  'folder_write.c',
  'gdal.c',
  'gdal_api.c',
  'gdal_length.c',
  'gdal_vrt.c',
  'picture_file.c',
  'masks.c',
  'source.c',
  'tiles.c',
)
subdir('state')
