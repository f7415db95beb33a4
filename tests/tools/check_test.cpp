#include "tilereel/check.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

namespace tilereel {
namespace {

TEST(CheckPaths, ReadsFoldersAndFilesThroughASource) {
    const std::string map =
        R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
           <tileset firstgid="1" source="../gone.tsx"/>
           <layer width="1" height="1"><data encoding="csv">1</data></layer></map>)";
    const FileSource files = FileSource::in_memory(
        {{"a/one.tmx", map}, {"b/two.tmx", map}, {"b/deep/s.tanim.json", "{"}, {"b/.x.tmx", "<"}});
    std::vector<double> shares;
    const FolderCheck checked =
        check_paths({"a/one.tmx", "b", "b/two.tmx"},
                    {.progress = [&](double share) { shares.push_back(share); }}, files);
    EXPECT_EQ(checked.files, 3U);
    ASSERT_EQ(checked.diagnostics.size(), 2U);
    EXPECT_EQ(checked.diagnostics[0].code, "missing-file");
    EXPECT_EQ(checked.diagnostics[1].code, "syntax");
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.back(), 1);
}

}  // namespace
}  // namespace tilereel
