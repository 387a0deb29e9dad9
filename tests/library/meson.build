suite_sources += files('host.c', 'landscapes.c', 'light.c', 'support.c', 'worlds.c')
