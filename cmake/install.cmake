include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tilereel)

install(DIRECTORY include/tilereel TYPE INCLUDE)
install(TARGETS tilereel_runtime EXPORT tilereel-runtime)
install(EXPORT tilereel-runtime NAMESPACE tilereel:: DESTINATION ${package_folder})
if(NOT TILEREEL_RUNTIME_ONLY)
  install(TARGETS tilereel_io tilereel EXPORT tilereel-core)
  install(EXPORT tilereel-core NAMESPACE tilereel:: DESTINATION ${package_folder})
endif()
if(TILEREEL_SDL)
  install(TARGETS tilereel_sdl EXPORT tilereel-sdl)
  install(EXPORT tilereel-sdl NAMESPACE tilereel:: DESTINATION ${package_folder})
endif()
write_basic_package_version_file(tilereel-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/tilereel-config.cmake cmake/runtime_dependencies.cmake cmake/io_dependencies.cmake
              ${PROJECT_BINARY_DIR}/tilereel-config-version.cmake DESTINATION ${package_folder})
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES ${third_party_licenses} TYPE DOC OPTIONAL)
if(TILEREEL_APPS)
  install(FILES docs/tilereel.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Tilereel authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Needed only to link the static library into a program.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libfmt-dev, libpugixml-dev, libhwy-dev, zlib1g-dev, libdeflate-dev, libzstd-dev, libpng-dev, libjpeg-dev, libgif-dev, libwebp-dev, libsdl2-dev"
)
include(CPack)
