suite_sources += files(
  'folder.c',
  'loader.c',
  'pages.c',
  'yard.c',
)
