# The parsers and codecs that tilereel::io links. The installed package includes this file too.
find_package(PkgConfig REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(GIF REQUIRED)
pkg_check_modules(tilereel_isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(tilereel_zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(tilereel_webp REQUIRED IMPORTED_TARGET libwebp libwebpdemux)
set(tilereel_io_dependencies
    pugixml::pugixml
    ZLIB::ZLIB
    PNG::PNG
    JPEG::JPEG
    GIF::GIF
    PkgConfig::tilereel_isal
    PkgConfig::tilereel_zstd
    PkgConfig::tilereel_webp)
