core_sources += files(
  'board.c',
  'changes.c',
  'codes.c',
  'migrate.c',
  'patch.c',
  'sea.c',
  'ways.c',
)
