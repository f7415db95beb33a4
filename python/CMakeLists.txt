find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir OUTPUT_VARIABLE pybind11_folder
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(pybind11 CONFIG REQUIRED HINTS ${pybind11_folder})

file(GLOB native_sources CONFIGURE_DEPENDS native/*.cpp)
pybind11_add_module(_native NO_EXTRAS ${native_sources})
target_compile_definitions(_native PRIVATE TILEREEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(_native PRIVATE tilereel::tilereel)
tilereel_set_compile_options(_native)

if(SKBUILD)
  install(TARGETS _native DESTINATION tilereel)
else()
  # An importable package in the build folder, for the tests and the benchmarks.
  set(package ${PROJECT_BINARY_DIR}/python/tilereel)
  set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
  file(GLOB_RECURSE python_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/tilereel
       tilereel/*.py)
  foreach(name IN LISTS python_files)
    configure_file(tilereel/${name} ${package}/${name} COPYONLY)
  endforeach()
endif()
