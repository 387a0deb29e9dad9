suite_sources += files('editor.c', 'host.c', 'landscapes.c', 'light.c', 'support.c', 'worlds.c')
