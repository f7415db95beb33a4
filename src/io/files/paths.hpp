#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tilereel/files.hpp"

namespace tilereel {

/// A path as a document writes it. Backslashes separate folders.
[[nodiscard]] std::filesystem::path path_from_written(std::string_view written);
/// The file that such a path means, in a document that lies in `folder`.
[[nodiscard]] std::filesystem::path resolve_reference(const std::filesystem::path& folder,
                                                      std::string_view written,
                                                      const FileSource& files = {});
/// How a document in `folder` should write `file`: relative where that is possible, and
/// through the same links, unless that would reach another file.
[[nodiscard]] std::string make_reference(const std::filesystem::path& folder,
                                         const std::filesystem::path& file);
/// The same, for a document that is saved. Throws Error if that would be read as another path.
[[nodiscard]] std::string reference_to_save(const std::filesystem::path& folder,
                                            const std::filesystem::path& file);

/// "." for the empty path, which the file system does not take for a folder.
[[nodiscard]] std::filesystem::path or_current(const std::filesystem::path& folder);
[[nodiscard]] bool is_file(const std::filesystem::path& file);
/// False for a folder that `files` refuses. Off the disk, only a folder with content exists.
[[nodiscard]] bool is_folder(const std::filesystem::path& path, const FileSource& files);
[[nodiscard]] bool same_file(const std::filesystem::path& a, const std::filesystem::path& b,
                             const FileSource& files = {});
/// Where a link leads, even if nothing is there yet. Any other path stays as it is.
[[nodiscard]] std::filesystem::path follow_links(std::filesystem::path file);
/// The absolute path of `file`, with every link resolved. The file need not exist.
[[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& file);
/// Whether `file`, once links are followed, is `folder` or lies below it. It need not exist.
[[nodiscard]] bool is_within(const std::filesystem::path& folder,
                             const std::filesystem::path& file);
/// Whether every system allows `name` as one part of a path, and shows it as it is. It must have no
/// forbidden character, no dot or space at either end, and be no device of Windows, such as
/// "nul.png". Its length is not checked.
[[nodiscard]] bool is_portable_name(const std::string& name);
/// A name from a document, made portable, and cut to about 100 bytes with its extension kept. It
/// stays portable if an extension is added.
[[nodiscard]] std::string safe_file_name(std::string_view name);
/// The file's extension in lower case, with the dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& file);
/// For a file that does not exist: a hint if one does whose path differs only in letter case.
[[nodiscard]] std::string letter_case_hint(const std::filesystem::path& missing,
                                           const FileSource& files);

/// A key that two paths of one file share, unless they are hard links. It is the name after
/// symbolic links, in lower case. It is empty for a name that is not ASCII, since a file system
/// may take several spellings of that for one.
[[nodiscard]] std::string final_name(const std::filesystem::path& file);

}  // namespace tilereel
