# A game that takes the runtime alone, for scripts/check-packages.
cmake_minimum_required(VERSION 3.24)
project(client CXX)

find_package(tilereel REQUIRED COMPONENTS runtime)
add_executable(runtime-only ../examples/runtime_only.cpp)
# The whole archive, so that no part of the runtime can need another library unnoticed.
target_link_libraries(runtime-only PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,tilereel::runtime>)
