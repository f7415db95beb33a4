#include "io/files/system.hpp"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cerrno>
#include <cwctype>
#include <string>
#include <string_view>
#include <system_error>

namespace tilereel {
namespace {

/// The result of ask(buffer, size), which returns the size that it needs if the buffer is too
/// small. Empty if it fails.
template <typename Ask>
std::wstring text_from(const Ask& ask) {
    std::wstring text(MAX_PATH, L'\0');
    for (;;) {
        const DWORD length = ask(text.data(), static_cast<DWORD>(text.size()));
        const bool fits = length < text.size();
        text.resize(fits ? length : length + 1);
        if (fits) {
            return text;
        }
    }
}

/// The C library's cause where there is one, so that messages read as on other systems.
std::error_code error_from(DWORD code) {
    const std::error_code error(static_cast<int>(code), std::system_category());
    const std::error_condition cause = error.default_error_condition();
    return {cause.value(), cause.category()};
}

/// Calls change() until it returns true, or fails for another cause than a file in use.
template <typename Change>
std::error_code retry_while_in_use(const Change& change) {
    constexpr int most_attempts = 250;
    constexpr DWORD pause_ms = 20;
    for (int attempt = 1; !change(); ++attempt) {
        const DWORD code = GetLastError();
        const bool in_use = code == ERROR_ACCESS_DENIED || code == ERROR_SHARING_VIOLATION ||
                            code == ERROR_LOCK_VIOLATION;
        if (!in_use || attempt == most_attempts) {
            return error_from(code);
        }
        Sleep(pause_ms);
    }
    return {};
}

/// Other reparse points, such as the files of OneDrive, are no links. Wine gives a link no tag.
bool is_link(DWORD attributes, DWORD tag) {
    return (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
           (tag == 0 || IsReparseTagNameSurrogate(tag) != 0);
}

bool is_link_at(const std::filesystem::path& file) {
    const DWORD attributes = GetFileAttributesW(file.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
        return false;
    }
    WIN32_FIND_DATAW found{};
    if (HANDLE search = FindFirstFileW(file.c_str(), &found); search != INVALID_HANDLE_VALUE) {
        FindClose(search);
    }
    return is_link(attributes, found.dwReserved0);
}

/// The path of what opening `file` reaches. Empty if it cannot be opened.
std::wstring final_path(const std::filesystem::path& file) {
    HANDLE handle =
        CreateFileW(file.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        return {};
    }
    std::wstring path = text_from([&](wchar_t* buffer, DWORD size) {
        return GetFinalPathNameByHandleW(handle, buffer, size, VOLUME_NAME_DOS);
    });
    CloseHandle(handle);
    if (path.starts_with(LR"(\\?\UNC\)")) {
        return path.replace(0, 8, LR"(\\)");
    }
    return path.starts_with(LR"(\\?\)") ? path.substr(4) : path;
}

/// `resolved`, with the drive letter of `file` if it lies on that drive. A mapped or substituted
/// drive would otherwise turn into the share or the folder behind it.
std::wstring on_drive_of(const std::wstring& file, std::wstring resolved) {
    if (file.size() < 2 || file[1] != L':' || resolved.starts_with(file.substr(0, 2))) {
        return resolved;
    }
    const std::wstring drive = file.substr(0, 2) + L'\\';
    std::wstring behind = final_path(drive);
    if (behind.empty()) {
        return resolved;
    }
    behind += behind.ends_with(L'\\') ? L"" : L"\\";
    return (resolved + L'\\').starts_with(behind) ? resolved.replace(0, behind.size(), drive)
                                                  : resolved;
}

}  // namespace

FileStream open_to_read(const std::filesystem::path& file) {
    return FileStream(_wfopen(file.c_str(), L"rb"));
}

FileStream create_file(const std::filesystem::path& file) {
    HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        const std::error_code cause = error_from(GetLastError());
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

std::error_code rename_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    return retry_while_in_use(
        [&] { return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0; });
}

std::error_code remove_file(const std::filesystem::path& file) {
    const std::error_code error =
        retry_while_in_use([&] { return DeleteFileW(file.c_str()) != 0; });
    return error == std::errc::no_such_file_or_directory ? std::error_code() : error;
}

std::vector<FolderEntry> list_folder(const std::filesystem::path& folder, std::error_code& error) {
    error.clear();
    WIN32_FIND_DATAW found{};
    HANDLE opened = FindFirstFileW((folder / "*").c_str(), &found);
    if (opened == INVALID_HANDLE_VALUE) {
        // The root of an empty drive has not even ".".
        if (const DWORD code = GetLastError(); code != ERROR_FILE_NOT_FOUND) {
            error = error_from(code);
        }
        return {};
    }
    const std::unique_ptr<void, decltype(&FindClose)> search(opened, FindClose);
    std::vector<FolderEntry> entries;
    do {
        if (const std::wstring_view name = found.cFileName; name != L"." && name != L"..") {
            const bool is_folder = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
            entries.push_back({folder / name, !is_folder, is_folder,
                               is_link(found.dwFileAttributes, found.dwReserved0)});
        }
    } while (FindNextFileW(search.get(), &found) != 0);
    return entries;
}

std::optional<std::filesystem::path> link_target(const std::filesystem::path& file) {
    if (!is_link_at(file)) {
        return std::nullopt;
    }
    std::error_code error;
    std::filesystem::path target = resolve_links(file, error);
    return error ? std::nullopt : std::optional(std::move(target));
}

std::filesystem::path resolve_links(const std::filesystem::path& file, std::error_code& error) {
    error.clear();
    // Windows takes ".." out of a path before it follows any link, and so does this.
    std::wstring whole = text_from([&](wchar_t* buffer, DWORD size) {
        return GetFullPathNameW(file.c_str(), size, buffer, nullptr);
    });
    if (whole.size() > 1 && whole[1] == L':') {
        whole[0] = static_cast<wchar_t>(std::towupper(whole[0]));  // Paths are compared as text.
    }
    std::filesystem::path missing;
    for (std::filesystem::path head = whole; !head.empty(); head = head.parent_path()) {
        const std::wstring resolved = head.has_relative_path() ? final_path(head) : head.native();
        if (!resolved.empty()) {
            const std::filesystem::path found = on_drive_of(whole, resolved);
            return missing.empty() ? found : found / missing;
        }
        if (is_link_at(head)) {
            break;
        }
        missing = missing.empty() ? head.filename() : head.filename() / missing;
    }
    error = std::make_error_code(std::errc::no_such_file_or_directory);
    return {};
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

std::error_code rename_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    return error;
}

std::error_code remove_file(const std::filesystem::path& file) {
    std::error_code error;
    std::filesystem::remove(file, error);
    return error;
}

std::vector<FolderEntry> list_folder(const std::filesystem::path& folder, std::error_code& error) {
    std::vector<FolderEntry> entries;
    std::error_code ignored;
    for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
         entry.increment(ignored)) {
        entries.push_back({entry->path(), entry->is_regular_file(ignored),
                           entry->is_directory(ignored), entry->is_symlink(ignored)});
    }
    return entries;
}

std::optional<std::filesystem::path> link_target(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::path written = read_symlink(file, error);
    return error ? std::nullopt : std::optional(file.parent_path() / written);
}

std::filesystem::path resolve_links(const std::filesystem::path& file, std::error_code& error) {
    const std::filesystem::path whole = absolute(file, error);
    return error ? whole : weakly_canonical(whole, error);
}

}  // namespace tilereel

#endif
