lib_sources += files(
  'export.c',
  'folder_read.c',
  'folder_write.c',
  'masks.c',
  'source.c',
)
