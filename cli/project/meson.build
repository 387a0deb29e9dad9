cli_sources += files(
  'blame.c',
  'build.c',
  'cache.c',
  'load.c',
  'reports.c',
  'test.c',
)
