core_sources += files(
  'bands.c',
  'bsp.c',
  'changes.c',
  'codes.c',
  'derive.c',
  'edit.c',
  'face.c',
  'geometry.c',
  'loader_rules.c',
  'query.c',
  'skin.c',
  'world.c',
)
