if(CMAKE_CROSSCOMPILING)
  find_package(Python 3.10 REQUIRED COMPONENTS Development.Module)
  # FindPython takes an import library for a static one, and adds this system's libraries to it.
  set_property(TARGET Python::Module PROPERTY INTERFACE_LINK_LIBRARIES "")
  set(PYBIND11_USE_CROSSCOMPILING ON)
else()
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
endif()
# `python -m pybind11 --cmakedir` would put quotes around a path with a space.
execute_process(COMMAND ${Python_EXECUTABLE} -c "import pybind11; print(pybind11.get_cmake_dir())"
                OUTPUT_VARIABLE pybind11_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
file(TO_CMAKE_PATH "${pybind11_folder}" pybind11_folder)
find_package(pybind11 CONFIG REQUIRED HINTS ${pybind11_folder} NO_CMAKE_FIND_ROOT_PATH)

file(GLOB native_sources CONFIGURE_DEPENDS native/*.cpp)
pybind11_add_module(_native NO_EXTRAS ${native_sources})
target_compile_definitions(_native PRIVATE TILEREEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(_native PRIVATE tilereel::tilereel)
tilereel_set_compile_options(_native)
# Each of the library's symbols that the module exported would be looked up at every import.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)
endif()

if(SKBUILD)
  install(TARGETS _native DESTINATION tilereel)
  file(GLOB_RECURSE license ${pybind11_folder}/../../../../pybind11-*.dist-info/LICENSE*)
  tilereel_add_license(pybind11 ${license})
  install(FILES ${third_party_licenses} DESTINATION ${SKBUILD_METADATA_DIR}/licenses)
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
