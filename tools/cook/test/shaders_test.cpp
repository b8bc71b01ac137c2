#include "cook_case.hpp"

namespace tw::test {
namespace {

using CookShaders = CookCase;

std::string shader_after(std::string_view first_line) {
  return concat(
      {first_line, "\n[shader(\"fragment\")] float4 paint() : SV_Target { return glow(); }\n"});
}

TEST_F(CookShaders, a_changed_include_reruns_exactly_the_shaders_that_use_it) {
  put("project.json", R"({"start_scene": "scenes/main",
                          "content": {"preload": ["fx/lit", "fx/water", "fx/plain"]}})");
  put("fx/common.slang", "float glow() { return 1; }\n");
  put("fx/waves.slang", "#include \"common.slang\"\n");
  put("fx/lit.slang", shader_after("#include \"common.slang\""));
  put("fx/water.slang", shader_after("import waves;"));
  put("fx/plain.slang", shader_after("float glow() { return 3; }  // #include \"common.slang\""));
  ASSERT_THAT(rerun(), Contains("fx/plain.slang"));
  const auto before = files_in(out);

  touch("fx/common.slang");
  EXPECT_THAT(rerun(), IsEmpty());

  put("fx/common.slang", "float glow() { return 2; }\n");
  EXPECT_THAT(rerun(), UnorderedElementsAre("fx/lit.slang", "fx/water.slang", first_pack));
  EXPECT_THAT(reason("fx/water.slang"),
              AllOf(HasSubstr("fx/common.slang changed"), HasSubstr("fx/waves.slang")));
  EXPECT_NE(files_in(out), before);

  fs::remove(at("fx/common.slang"));
  EXPECT_THAT(problems_of_a_cook(), UnorderedElementsAre(HasSubstr("fx/lit.slang:1: error"),
                                                         HasSubstr("fx/waves.slang:1: error")));
}

}  // namespace
}  // namespace tw::test
