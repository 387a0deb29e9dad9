suite_sources += files(
  'folder.c',
  'loader.c',
  'mends.c',
  'pages.c',
  'yard.c',
)
