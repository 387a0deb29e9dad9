format_sources += files(
  'exr.c',
  'png_read.c',
  'png_write.c',
)
