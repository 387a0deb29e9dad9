suite_sources += files(
  'bad_days.c',
  'bad_files.c',
  'ci.c',
  'clean_builds.c',
  'islands.c',
  'manual.c',
  'maps.c',
  'old_files.c',
  'projects.c',
  'rare_codes.c',
  'scenes.c',
  'shaders.c',
)
