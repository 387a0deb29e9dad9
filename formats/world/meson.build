format_sources += files(
  'brushes.c',
  'compiler_block.c',
  'elements.c',
  'light_file.c',
  'metadata.c',
  'source.c',
  'wire_read.c',
  'wire_write.c',
  'world_encode.c',
  'world_load.c',
  'world_save.c',
)
