core_sources = []
kernel_sources = []
subdir('base')
subdir('world')
subdir('compile')
subdir('light')
subdir('check')
subdir('scene')
subdir('lightmap')
subdir('render')
subdir('level')
subdir('landscape')

# Kernels are written once and compiled for each width; base/cpu.h picks one at run time.
kernel_flags = {'portable': ['-DRE2D_LANES=4']}
if host_machine.cpu_family() == 'x86_64'
  kernel_flags += {'avx2': ['-DRE2D_LANES=8', '-mavx2']}
endif
kernels = []
foreach name, flags : kernel_flags
  kernels += static_library(
    'kernel_' + name,
    kernel_sources,
    c_args: flags,
    include_directories: includes,
    dependencies: base_deps,
  )
endforeach

core = static_library(
  're2d_core',
  core_sources,
  link_whole: kernels,
  include_directories: includes,
  dependencies: base_deps,
)
