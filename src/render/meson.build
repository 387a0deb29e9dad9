core_sources += files(
  'auto_camera.c',
  'camera.c',
  'canvas.c',
  'costs.c',
  'difference.c',
  'explain.c',
  'frame.c',
  'land/art.c',
  'land/decorators.c',
  'land/paint_decorator.c',
  'land/paint_ground.c',
  'land/shade.c',
  'land/view.c',
  'patch.c',
  'plan.c',
  'sprites.c',
  'tiles.c',
  'views.c',
  'visibility.c',
)

kernel_sources += files(
  'kernel/light.c',
  'kernel/paint.c',
  'kernel/texture.c',
  'kernel/tile.c',
)
