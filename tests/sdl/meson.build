# The program with a driver for SDL_GPU, which the linker takes in place of the archive's OpenGL one.
sdl3 = dependency(have_gl and not get_option('tests').disabled() ? 'sdl3' : '', required: false)
if sdl3.found()
  executable('re2dbake-sdl', main_source, 'driver.c', dependencies: [commands, sdl3], build_by_default: false)
endif
