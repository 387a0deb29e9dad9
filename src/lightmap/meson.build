core_sources += files(
  'bake.c',
  'baker.c',
  'blocks.c',
  'bounce.c',
  'bundle.c',
  'direct.c',
  'explain.c',
  'faces.c',
  'films.c',
  'gather.c',
  'layout.c',
  'look_up.c',
  'probes.c',
  'samples.c',
  'sides.c',
  'squares.c',
  'sum_up.c',
  'tables.c',
  'tracer.c',
)

kernel_sources += files(
  'kernel/gather.c',
  'kernel/shine.c',
  'kernel/trace.c',
)
