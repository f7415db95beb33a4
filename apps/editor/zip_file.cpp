#include "zip_file.hpp"

#include <minizip/zip.h>

#include <sstream>

#include "tilereel/diagnostics.hpp"

namespace tilereel::editor {
namespace {

std::ostream& stream_at(voidpf opened) { return *static_cast<std::ostream*>(opened); }

/// Makes minizip write to the stream, and not to the disk.
zlib_filefunc64_def writing_to(std::ostream& stream) {
    zlib_filefunc64_def calls{};
    calls.opaque = &stream;
    calls.zopen64_file = [](voidpf opaque, const void* /*name*/, int /*mode*/) { return opaque; };
    calls.zwrite_file = [](voidpf /*opaque*/, voidpf opened, const void* bytes, uLong count) {
        stream_at(opened).write(static_cast<const char*>(bytes),
                                static_cast<std::streamsize>(count));
        return stream_at(opened).fail() ? uLong{0} : count;
    };
    calls.ztell64_file = [](voidpf /*opaque*/, voidpf opened) {
        return static_cast<ZPOS64_T>(stream_at(opened).tellp());
    };
    // A new archive only ever seeks from its start.
    calls.zseek64_file = [](voidpf /*opaque*/, voidpf opened, ZPOS64_T offset, int /*origin*/) {
        return stream_at(opened).seekp(static_cast<std::streamoff>(offset)).fail() ? -1L : 0L;
    };
    calls.zclose_file = calls.zerror_file = [](voidpf /*opaque*/, voidpf /*opened*/) { return 0; };
    return calls;
}

bool add_zip_entry(zipFile zip, const std::string& path, const std::string& content) {
    constexpr uLong has_utf8_name = 1U << 11U;
    constexpr uLong made_on_unix = 3U << 8U;  // Some programs take any other's names for DOS text.
    zip_fileinfo info{};
    info.tmz_date.tm_mday = 1;  // A fixed date, so that one world always gives the same bytes.
    info.tmz_date.tm_year = 1980;
    info.external_fa = uLong{0100644} << 16U;  // A plain file that anyone may read.
    return zipOpenNewFileInZip4(zip, path.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                                Z_DEFLATED, Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, DEF_MEM_LEVEL,
                                Z_DEFAULT_STRATEGY, nullptr, 0, made_on_unix,
                                has_utf8_name) == ZIP_OK &&
           zipWriteInFileInZip(zip, content.data(), static_cast<unsigned>(content.size())) ==
               ZIP_OK &&
           zipCloseFileInZip(zip) == ZIP_OK;
}

}  // namespace

std::string zip_bytes(const std::map<std::string, std::string>& files) {
    std::ostringstream bytes;
    zlib_filefunc64_def calls = writing_to(bytes);
    zipFile zip = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &calls);
    bool is_whole = zip != nullptr;
    for (const auto& [path, content] : files) {
        is_whole = is_whole && add_zip_entry(zip, path, content);
    }
    if (zipClose(zip, nullptr) != ZIP_OK || !is_whole) {
        throw Error("cannot-write", {}, "the zip file cannot be made");
    }
    return bytes.str();
}

}  // namespace tilereel::editor
