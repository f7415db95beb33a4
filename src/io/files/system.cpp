#include "io/files/system.hpp"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cerrno>
#include <system_error>

namespace tilereel {

FileStream open_to_read(const std::filesystem::path& file) {
    return FileStream(_wfopen(file.c_str(), L"rb"));
}

FileStream create_file(const std::filesystem::path& file) {
    HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        const std::error_condition cause =
            std::system_category().default_error_condition(static_cast<int>(GetLastError()));
        errno = cause.category() == std::generic_category() ? cause.value() : EIO;
        return nullptr;
    }
    return FileStream(
        _fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(handle), _O_WRONLY), "wb"));
}

bool sync_file(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }

bool user_may_write(const std::filesystem::path& file) { return _waccess(file.c_str(), 2) == 0; }

/// MinGW's last_write_time() has whole seconds only.
std::uint64_t time_of_writing(const std::filesystem::path& file) {
    WIN32_FILE_ATTRIBUTE_DATA facts{};
    GetFileAttributesExW(file.c_str(), GetFileExInfoStandard, &facts);
    const FILETIME time = facts.ftLastWriteTime;
    return std::uint64_t{time.dwHighDateTime} << 32U | time.dwLowDateTime;
}

}  // namespace tilereel

#else

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace tilereel {

FileStream open_to_read(const std::filesystem::path& file) {
    return FileStream(std::fopen(file.c_str(), "rb"));
}

FileStream create_file(const std::filesystem::path& file) {
    return FileStream(std::fopen(file.c_str(), "wbx"));
}

/// EINVAL: the file system has no such thing.
bool sync_file(std::FILE* stream) { return fsync(fileno(stream)) == 0 || errno == EINVAL; }

bool user_may_write(const std::filesystem::path& file) { return access(file.c_str(), W_OK) == 0; }

std::uint64_t time_of_writing(const std::filesystem::path& file) {
    std::error_code error;
    return static_cast<std::uint64_t>(last_write_time(file, error).time_since_epoch().count());
}

}  // namespace tilereel

#endif
