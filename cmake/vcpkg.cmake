# The toolchain of the vcpkg preset. Libraries must be static, since giflib's DLL does not export
# every function that we call. Outside Windows, that is vcpkg's default.
if(CMAKE_HOST_WIN32)
  set(VCPKG_TARGET_TRIPLET x64-windows-static-md CACHE STRING "")
endif()
file(TO_CMAKE_PATH "$ENV{VCPKG_ROOT}" vcpkg_root)
include(${vcpkg_root}/scripts/buildsystems/vcpkg.cmake)
