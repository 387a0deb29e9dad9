lib_sources += files(
  'folder_check.c',
  'folder_write.c',
  'lit_scene.c',
  'request.c',
  'textures.c',
  'world.c',
)
