#include <gtest/gtest.h>

#include <string>

#include "io/files/paths.hpp"

namespace tilereel {
namespace {

TEST(FileNames, WhatWindowsRefusesIsMended) {
    const std::pair<const char*, const char*> names[] = {{"CON", "_CON"},
                                                         {"nul.png", "_nul.png"},
                                                         {"aux .a.b", "_aux .a.b"},
                                                         {"Com1", "_Com1"},
                                                         {"lpt\xC2\xB2.x", "_lpt\xC2\xB2.x"},
                                                         {"conout$", "_conout$"},
                                                         {"a.", "a_"},
                                                         {"a ", "a_"},
                                                         {"..", "__"},
                                                         {".git", "_git"},
                                                         {"", "_"},
                                                         {"a/b\\c:d*?\"<>|\n", "a_b_c_d_______"}};
    for (const auto& [name, mended] : names) {
        EXPECT_FALSE(is_portable_name(name)) << name;
        EXPECT_EQ(safe_file_name(name), mended);
        EXPECT_TRUE(is_portable_name(safe_file_name(name) + ".png")) << name;
    }
}

TEST(FileNames, OrdinaryNamesStay) {
    for (const char* name : {"console", "com", "com10", "a.con", "my town.v2.png", "\xC3\xA9"}) {
        EXPECT_TRUE(is_portable_name(name)) << name;
        EXPECT_EQ(safe_file_name(name), name);
    }
}

TEST(FileNames, ALongNameKeepsItsExtensionAndWholeCharacters) {
    const std::string stem(300, 'a');
    EXPECT_EQ(safe_file_name(stem + ".tanim.json"), stem.substr(0, 89) + ".tanim.json");
    EXPECT_EQ(safe_file_name(stem.substr(0, 99) + "\xC3\xA9" + stem), stem.substr(0, 99));
    EXPECT_EQ(safe_file_name(stem.substr(0, 99) + " " + stem), stem.substr(0, 99) + "_");
    EXPECT_TRUE(is_portable_name(safe_file_name("con" + std::string(300, ' ') + "x.png")));
    EXPECT_EQ(safe_file_name(std::string(300, '\x80')), "_");
}

}  // namespace
}  // namespace tilereel
