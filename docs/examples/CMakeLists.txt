cmake_minimum_required(VERSION 3.20)
project(game NONE)
find_program(RE2DBAKE re2dbake REQUIRED)

add_custom_command(
  OUTPUT hall.re2dworld hall.re2dlight
  COMMAND ${RE2DBAKE} bake ${CMAKE_SOURCE_DIR}/maps/hall.re2dmap -o hall.re2dworld --quiet
  DEPENDS maps/hall.re2dmap)
add_custom_command(
  OUTPUT hall.png
  COMMAND ${RE2DBAKE} render ${CMAKE_SOURCE_DIR}/scenes/hall.json -o hall.png --depfile hall.png.d --quiet
  DEPFILE hall.png.d)
add_custom_target(assets ALL DEPENDS hall.re2dworld hall.png)
