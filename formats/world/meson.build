format_sources += files(
  'bake_read.c',
  'bake_write.c',
  'brush_read.c',
  'compiler_block.c',
  'elements.c',
  'groups_read.c',
  'light_file.c',
  'map_read.c',
  'map_write.c',
  'metadata.c',
  'placement.c',
  'room_names.c',
  'rooms_read.c',
  'silenced.c',
  'wire_read.c',
  'wire_write.c',
)
format_sources += files('../../lib/world/load.c', '../../lib/world/save.c', '../../lib/world/source.c')
