suite_sources += files(
  'clients.c',
  'crashes.c',
  'local.c',
  'server.c',
  'states.c',
  'support.c',
)
