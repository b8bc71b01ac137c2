#include "compiler_output.hpp"

#include <gtest/gtest.h>

namespace tw {
namespace {

TEST(CompilerOutput, errors_and_warnings_keep_their_place_and_come_once) {
  const std::string error = "my: game/src/a.hpp:3:7: error: expected ';'\n    3 | x: error: y\n";
  const Diagnostics found = read_compiler_output(
      error + error +
          "my: game/src/b.cpp:9:1: warning: unused 'x' [-Wunused]\n1 error generated.\n",
      "my: game/");
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(to_string(found[0]), "my: game/src/a.hpp:3:7: error: expected ';' [build.compile]");
  EXPECT_EQ(found[1].severity, Severity::warning);
  EXPECT_EQ(found[1].message, "unused 'x' [-Wunused]");
}

TEST(CompilerOutput, an_error_inside_a_template_is_placed_at_the_games_own_line) {
  const std::string error = "/engine/task.hpp:40:3: error: static assertion failed\n";
  const std::string from_clang =
      error +
      "/engine/a.hpp:1:1: note: in instantiation\nsrc/boss.cpp:12:5: note: requested here\n";
  const std::string from_gcc = "src/boss.cpp:12:5:   required from here\n" + error;
  for (const std::string& log : {from_clang, from_gcc}) {
    const Diagnostics found = read_compiler_output(log, "");
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].place, (Place{"src/boss.cpp", 12, 5}));
    EXPECT_EQ(found[0].message, "static assertion failed (in /engine/task.hpp:40)");
  }
}

TEST(CompilerOutput, a_name_that_is_no_literal_gets_a_remedy) {
  const Diagnostics found = read_compiler_output(
      "src/a.cpp:6:2: error: call to consteval function 'tw::Name::Name' is not a constant\n", "");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_NE(found[0].remedy.find("tw::Name::intern"), std::string::npos);
}

TEST(CompilerOutput, a_guard_keeps_its_own_code) {
  const Diagnostics found =
      read_compiler_output("g/src/a.cpp:4: error: it calls sinf [gameplay-libm]\n", "g/");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].code, "gameplay-libm");
  EXPECT_EQ(found[0].message, "it calls sinf");
  EXPECT_EQ(found[0].place, (Place{"g/src/a.cpp", 4, 0}));
}

TEST(CompilerOutput, an_undefined_symbol_is_placed_at_its_use) {
  const Diagnostics found = read_compiler_output(
      "ld.lld: error: undefined symbol: score()\n>>> referenced by a.cpp:8 (g/src/a.cpp:8)\n"
      "clang++: error: linker command failed with exit code 1\n",
      "g/");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(to_string(found[0]), "g/src/a.cpp:8: error: undefined symbol: score() [build.link]");
}

}  // namespace
}  // namespace tw
