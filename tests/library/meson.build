suite_sources += files('host.c', 'landscapes.c', 'support.c', 'worlds.c')
