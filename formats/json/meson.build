format_sources += files(
  'copies.c',
  'document.c',
  'fields.c',
  'locate.c',
  'scan.c',
  'tree.c',
  'writer.c',
)
