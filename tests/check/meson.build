suite_sources += files(
  'findings.c',
  'models.c',
)
