format_sources += files(
  'arrays.c',
  'export.c',
  'folder_read.c',
  'folder_write.c',
  'recipe_file.c',
  'recipe_rules.c',
)
