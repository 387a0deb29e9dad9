suite_sources += files('schemas.c')
