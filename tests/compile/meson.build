suite_sources += files(
  'faults.c',
  'rooms.c',
  'saving.c',
  'sealed.c',
  'stages.c',
)
