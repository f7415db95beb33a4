# What tilereel::runtime links. The installed package includes this file too.
find_package(Threads REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
