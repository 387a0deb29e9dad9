lib_sources += files('cgroup.c', 'posix_file.c', 'posix_system.c')
