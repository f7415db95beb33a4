add_executable(first-picture first_picture.cpp)
target_link_libraries(first-picture PRIVATE tilereel::tilereel)
tilereel_set_compile_options(first-picture)

add_executable(sdl-game sdl_game.cpp)
target_link_libraries(sdl-game PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> tilereel::sdl)
tilereel_set_compile_options(sdl-game)

add_executable(runtime-only runtime_only.cpp)
target_link_libraries(runtime-only PRIVATE tilereel::runtime)
tilereel_set_compile_options(runtime-only)

find_package(OpenGL QUIET)
if(TARGET OpenGL::GL)
  add_executable(opengl-map opengl_map.cpp)
  target_link_libraries(opengl-map PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> tilereel::sdl
                                           OpenGL::GL)
  tilereel_set_compile_options(opengl-map)
endif()
