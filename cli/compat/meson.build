cli_sources += files(
  'report.c',
  'world_compile.c',
)
