suite_sources += files(
  'saving.c',
)
