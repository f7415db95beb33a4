#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "io/files/output_set.hpp"

namespace tilereel {

/// What a document on the disk needs from other files.
struct References {
    std::vector<std::filesystem::path> sheets{};
    std::set<std::string> names{};  ///< Its properties' texts, among which are its clips' names.
    std::string first_tileset{};    ///< Its name. A generated map's is the map's own.
};

/// Told from its name.
[[nodiscard]] bool may_refer_to_sheets(const std::filesystem::path& file);
/// Unset if the file cannot be read.
[[nodiscard]] std::optional<References> references_of(const std::filesystem::path& file);

/// Every text that is the value of a property of a tile, a cell or a tile object.
[[nodiscard]] std::set<std::string> property_texts(const Map& map);

/// Finds names for the files that go with an output, and that the user did not name.
///
/// Such a file replaces only one that the output being replaced referred to, and that no other
/// document in its folder needs. Otherwise it takes the first free name of "town-2.png",
/// "town-3.png" and so on. Open each in the set before asking for the next.
class Companions {
public:
    /// `outputs` are the files that the user named.
    Companions(OutputSet& set, std::vector<std::filesystem::path> outputs);
    /// For one of many outputs in a folder, which is then not searched again for each. Only
    /// `neighbours` may need what the old output, which had these references, referred to.
    Companions(OutputSet& set, const std::filesystem::path& output, References replaced,
               std::vector<std::filesystem::path> neighbours);

    [[nodiscard]] std::filesystem::path place_sheet(const std::filesystem::path& wanted);
    /// A map refers to a sidecar if it names all of its clips.
    [[nodiscard]] std::filesystem::path place_sidecar(const std::filesystem::path& wanted);
    /// For a map that draws on the output's sheets. It replaces only one that did so too.
    [[nodiscard]] std::filesystem::path place_map(const std::filesystem::path& wanted);

private:
    using Test = std::function<bool(const std::filesystem::path&)>;

    [[nodiscard]] std::filesystem::path place(const std::filesystem::path& wanted,
                                              const Test& is_replaceable);
    [[nodiscard]] bool is_output(const std::filesystem::path& file) const;
    /// Of the outputs as they are on the disk now.
    [[nodiscard]] const References& replaced();
    /// Asks `needs` about each other document in the folder that may hold one of `words`.
    [[nodiscard]] bool any_neighbour(const std::filesystem::path& folder,
                                     const std::vector<std::string>& words,
                                     const std::function<bool(const References&)>& needs) const;

    OutputSet* set_;
    std::vector<std::filesystem::path> outputs_;
    std::optional<References> replaced_;
    std::optional<std::vector<std::filesystem::path>> neighbours_;
};

}  // namespace tilereel
