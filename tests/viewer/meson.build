suite_sources += files('landscapes.c', 'support.c', 'worlds.c')
