# program_sources and program_deps are for a program with a main(); see program.h.
program_deps = []
if host_machine.system() == 'windows'
  lib_sources += files(
    'windows/file.c',
    'windows/iconv.c',
    'windows/names.c',
    'windows/system.c',
    'windows/win32.c',
  )
  program_sources = files('windows/program.c')
  # As much stack as the other systems give.
  program_deps += declare_dependency(link_args: '-Wl,--stack,8388608')
else
  lib_sources += files('cgroup.c', 'posix_file.c', 'posix_system.c')
  program_sources = files('posix_program.c')
endif

if openmp.found() and cc.get_id() == 'gcc'
  # The compiler knows its own copy, and gives the bare name if it has none.
  gomp = run_command(cc, '-print-file-name=libgomp.a', check: true).stdout().strip()
  if import('fs').is_absolute(gomp)
    program_deps += declare_dependency(link_args: gomp)
  endif
endif
