core_sources += files(
  'equations.c',
  'lamps.c',
  'ranking.c',
  'reach.c',
  'shadow_rows.c',
  'shadows.c',
)
