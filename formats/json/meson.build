format_sources += files(
  'document.c',
  'fields.c',
  'locate.c',
  'scan.c',
  'tree.c',
  'writer.c',
)
