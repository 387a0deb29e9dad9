format_sources += files(
  'arrays.c',
  'delta.c',
  'history.c',
  'manifest_read.c',
  'manifest_write.c',
  'recipe_edits.c',
  'recipe_file.c',
  'recipe_rules.c',
)
