cli_sources += files(
  'old_compiler.c',
  'old_report.c',
)
