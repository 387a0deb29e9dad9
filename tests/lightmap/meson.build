suite_sources += files(
  'baking.c',
  'closed_forms.c',
  'contract.c',
  'oracle.c',
  'path_tracer.c',
  'sealed.c',
  'subjects.c',
)
