format_sources += files(
  'baked_light.c',
  'documents.c',
  'gltf.c',
  'gltf_faces.c',
  'gltf_materials.c',
  'lightmap_file.c',
  'shares.c',
)
