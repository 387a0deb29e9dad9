suite_sources += files(
  'saving.c',
  'stages.c',
)
