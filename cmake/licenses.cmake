if(VCPKG_INSTALLED_DIR)
  set(patterns ${VCPKG_INSTALLED_DIR}/${VCPKG_TARGET_TRIPLET}/share/*/copyright)
else() # With the system's shared libraries, only those that are all headers end up in our files.
  set(patterns rapidjson-dev libstb-dev libcli11-dev libfast-float-dev)
  list(TRANSFORM patterns REPLACE .+ /usr/share/doc/\\0/copyright)
endif()
set(TILEREEL_LICENSES ${patterns} CACHE STRING "Patterns for the licences of the libraries that are linked in")
set(third_party_licenses ${PROJECT_BINARY_DIR}/THIRD-PARTY-LICENSES.txt)

# Adds a library's licence to the file that every package carries.
function(tilereel_add_license library file)
  file(READ ${file} text)
  file(APPEND ${third_party_licenses} "======== ${library} ========\n\n${text}\n\n")
endfunction()

file(REMOVE ${third_party_licenses})
file(GLOB licenses ${TILEREEL_LICENSES})
foreach(license IN LISTS licenses)
  cmake_path(GET license PARENT_PATH folder)
  cmake_path(GET folder FILENAME library)
  tilereel_add_license(${library} ${license})
endforeach()
