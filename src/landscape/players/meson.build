core_sources += files(
  'balance.c',
  'districts.c',
  'homes.c',
  'plan.c',
  'shares.c',
)
