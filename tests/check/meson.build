suite_sources += files(
  'causes.c',
  'findings.c',
  'models.c',
)
