# Only the headers are needed to build: the library is loaded when --backend gpu asks for it.
have_gl = true
foreach header : ['EGL/egl.h', 'GL/glcorearb.h']
  have_gl = have_gl and cc.has_header(header, required: get_option('gpu'))
endforeach

if have_gl
  gpu_sources = files(
    'device.c',
    'egl.c',
    'land.c',
    'opengl.c',
    'program.c',
    'world.c',
    'world_blockers.c',
    'world_tables.c',
  )
  gpu_deps = [cc.find_library('dl', required: false)]
else
  gpu_sources = files('absent.c')
  gpu_deps = []
endif
