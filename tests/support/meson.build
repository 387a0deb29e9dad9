suite_sources += files(
  'oracle.c',
  'random_map.c',
  'random_rooms.c',
  'skipped.c',
  'support.c',
  'voxels.c',
  'wild_rooms.c',
)
