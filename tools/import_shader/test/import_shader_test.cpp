#include <cstdlib>
#include <filesystem>
#include <map>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/import_shader/import_shader.hpp>
#include <tickwork/importer/lone_import.hpp>
#include <tickwork/shader_asset/shader_asset.hpp>

#include "directives.hpp"
#include "spirv.hpp"

namespace tw {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Texts = std::map<std::string, std::string>;

constexpr const char* lit = R"(#include "lib/common.slang"
#include "lib\../lib/common.slang"
import lib.soft_light;
#if NEVER
#include "absent.slang"
#endif
[shader("fragment")]
float4 paint() : SV_Target { return BASE + one() + softness(); }
)";

constexpr const char* reflected = R"(
struct Fog { float3 color; float density; };
struct Water { float2 flow; Fog fog; float3x4 place; float2 waves[3]; };
struct Skin { float wetness; Texture2D map; };
struct Pushed { float3 color; float density; };
[[vk::push_constant]] ConstantBuffer<Pushed> pushed;
[[vk::binding(1, 2)]] ConstantBuffer<Water> water;
[[vk::binding(0, 3)]] Sampler2D all_maps[];
[[vk::binding(0, 0)]] RWStructuredBuffer<Fog> fogs;
[[vk::binding(1, 0)]] RWTexture2D<float4> images[4];
ParameterBlock<Skin> skin;
uniform float loose;
[shader("compute")] [numthreads(8, 4, 1)]
void stir(uint3 id: SV_DispatchThreadID) {
  fogs[id.x].density = loose + water.flow.x + pushed.density + skin.wetness + skin.map[id.xy].x;
}
[shader("vertex")] float4 place() : SV_Position { return 0; }
)";

constexpr const char* classic = R"(#include <tint.hlsli>
Texture2D picture : register(t1);
SamplerState smooth : register(s2);
float4 PSMain(float2 uv : TEXCOORD0) : SV_Target { return tint * picture.Sample(smooth, uv); }
)";

std::string as_windows_saves(std::string_view text) {
  std::string saved = "\xFF\xFE";
  for (const char letter : text) {
    if (letter == '\n') saved += {'\r', '\0'};
    saved += {letter, '\0'};
  }
  return saved;
}

const Texts shader_files = {
    {"fx/lit.slang", lit},
    {"fx/lit (köpy).slang", as_windows_saves(lit)},
    {"fx/lib/common.slang", "\xEF\xBB\xBF#pragma once\r\nfloat one() { return 1; } // caf\xE9\r\n"},
    {"fx/lib/soft-light.slang", "module soft_light;\n__include parts.common;\n"},
    {"fx/lib/parts/common.slang",
     "implementing soft_light;\n#ifdef WET\npublic float softness() { return 2; }\n#else\n"
     "public float softness() { return 4; }\n#endif\n"},
    {"fx/reflected.slang", reflected},
    {"fx/classic.hlsl", classic},
    {"headers/tint.hlsli", "cbuffer Look : register(b0, space1) { float4 tint; };\n"},
    {"fx/broken.slang",
     "#include \"lib/bröken part.slang\"\n[shader(\"vertex\")]\n"
     "float4 place() : SV_Position { return ONLY_WHEN_PLAIN; }\n"},
    {"fx/lib/bröken part.slang",
     "\n\nfloat two() { return nothing; }\n#ifndef WET\n"
     "#define ONLY_WHEN_PLAIN 1\n#endif\n"},
    {"fx/lost.slang", "// #include \"commented.slang\"\n\n#include \"gone.slang\"\n"},
    {"fx/lost_later.slang",
     "#ifndef GUARD\n#include \"lib/gone.slang\"\n#endif\n"
     "[shader(\"vertex\")] float4 place() : SV_Position { return 0; }\n"},
};

constexpr const char* wet_settings =
    R"({"defines": {"BASE": 0.5}, "variants": {"wet": {"WET": true}}})";
const Texts shader_settings = {
    {"fx/lit.slang", wet_settings},
    {"fx/lit (köpy).slang", wet_settings},
    {"fx/broken.slang", wet_settings},
    {"fx/classic.hlsl",
     R"({"entry_points": {"PSMain": "fragment"}, "include_folders": ["headers"]})"},
    {"fx/reflected.slang", "{}"},
    {"fx/lost.slang", "{}"},
    {"fx/lost_later.slang", "{}"},
    {"fx/lib/common.slang", "{}"},
};

std::map<std::string, ImportResult> import_batch(const Texts& settings_by_path) {
  MemoryFileSystem disk;
  for (const auto& [path, text] : shader_files) disk.put("game/" + path, text);
  FolderFiles files(disk, "game");
  std::vector<Import> imports;
  for (const auto& [path, settings] : settings_by_path) {
    imports.emplace_back(
        ImportSource{path, path.substr(0, path.rfind('.')), *parse_json(settings, "settings.json")},
        files);
  }
  run_importer(shader_importer, imports);
  std::map<std::string, ImportResult> results;
  for (Import& import : imports) {
    ImportResult& result = results[import.path()];
    result = std::move(import).finish();
  }
  return results;
}

/// All are compiled as one batch, as the cooker does it.
const ImportResult& result_of(const std::string& path) {
  static const auto results = import_batch(shader_settings);
  return results.at(path);
}

std::vector<std::string> problems_in(const ImportResult& result) {
  std::vector<std::string> lines;
  for (const Diagnostic& problem : result.diagnostics) lines.push_back(to_string(problem));
  return lines;
}

ShaderAsset shader_of(const std::string& path) {
  EXPECT_THAT(problems_in(result_of(path)), testing::IsEmpty());
  return read_cooked_shader("shader", result_of(path).outputs.at(0).bytes).value();
}

std::string_view bytes_in(const ShaderVariant& variant) {
  return {reinterpret_cast<const char*>(variant.spirv.data()), variant.spirv.size() * 4};
}

bool holds_constant(const ShaderVariant& variant, float value) {
  return std::ranges::count(variant.spirv, std::bit_cast<std::uint32_t>(value)) != 0;
}

TEST(ImportShader, defines_reach_the_shader_and_the_modules_that_it_imports) {
  const ShaderAsset shader = shader_of("fx/lit.slang");
  ASSERT_EQ(shader.variants.size(), 2U);
  EXPECT_TRUE(holds_constant(*shader.variant(), 5.5F) || holds_constant(*shader.variant(), 4));
  EXPECT_TRUE(holds_constant(*shader.variant("wet"), 3.5F) ||
              holds_constant(*shader.variant("wet"), 2));
  EXPECT_NE(shader.variant()->spirv, shader.variant("wet")->spirv);
}

TEST(ImportShader, a_lone_entry_point_keeps_its_name) {
  const ShaderVariant variant = shader_of("fx/lit.slang").variants.at(0);
  EXPECT_THAT(variant.entry_points, ElementsAre(ShaderEntryPoint{"paint", ShaderStage::fragment}));
  EXPECT_THAT(std::string(bytes_in(variant)), testing::Not(HasSubstr(std::string("main\0", 5))));
  EXPECT_EQ(slang::spirv_words(bytes_in(variant)), variant.spirv);
}

TEST(ImportShader, the_files_name_encoding_and_line_endings_change_no_byte) {
  EXPECT_EQ(shader_of("fx/lit (köpy).slang"), shader_of("fx/lit.slang"));
}

TEST(ImportShader, each_file_that_is_read_is_an_input_with_the_file_that_named_it) {
  Texts named_by;
  for (const ImportInput& input : result_of("fx/lit.slang").inputs) {
    if (input.kind == InputKind::bytes) named_by[input.path] = input.through;
  }
  EXPECT_EQ(named_by.size(), 4U);
  EXPECT_EQ(named_by["fx/lib/parts/common.slang"], "fx/lib/soft-light.slang");
  EXPECT_THAT(result_of("fx/lit.slang").inputs,
              testing::Contains(testing::Field(&ImportInput::path, "fx/absent.slang")));
}

TEST(ImportShader, reflection_gives_each_resources_slot_and_each_fields_place) {
  const ShaderVariant variant = shader_of("fx/reflected.slang").variants.at(0);
  EXPECT_THAT(variant.entry_points,
              ElementsAre(ShaderEntryPoint{"stir", ShaderStage::compute, {8, 4, 1}},
                          ShaderEntryPoint{"place", ShaderStage::vertex}));
  using enum ShaderResourceKind;
  using Row = std::tuple<std::string, ShaderResourceKind, int, int, int, int>;
  std::vector<Row> rows;
  rows.reserve(variant.resources.size());
  for (const ShaderResource& each : variant.resources) {
    rows.emplace_back(each.name, each.kind, each.set, each.binding, each.count, each.size_bytes);
  }
  EXPECT_THAT(rows, ElementsAre(Row{"pushed", push_constants, 0, 0, 1, 16},
                                Row{"water", uniform_buffer, 2, 1, 1, 128},
                                Row{"all_maps", texture_and_sampler, 3, 0, 0, 0},
                                Row{"fogs", storage_buffer, 0, 0, 1, 16},
                                Row{"images", storage_image, 0, 1, 4, 0},
                                Row{"skin", uniform_buffer, 1, 0, 1, 4},
                                Row{"skin.map", texture, 1, 1, 1, 0},
                                Row{"globalParams", uniform_buffer, 0, 2, 1, 4}));
  EXPECT_THAT(
      variant.resource("water")->fields,
      ElementsAre(ShaderField{"flow", "float2", 0, 8}, ShaderField{"fog.color", "float3", 16, 12},
                  ShaderField{"fog.density", "float", 28, 4},
                  ShaderField{"place", "float3x4", 32, 48},
                  ShaderField{"waves", "float2[3]", 80, 48}));
  // The module itself agrees.
  const auto slot = slang::slot_of_variable(variant.spirv, "skin.map").value();
  EXPECT_EQ(std::pair(slot.set, slot.binding), std::pair(1U, 1U));
}

TEST(ImportShader, hlsl_takes_its_entry_points_from_the_settings_and_keeps_its_registers) {
  const ShaderVariant variant = shader_of("fx/classic.hlsl").variants.at(0);
  EXPECT_NE(variant.entry_point("PSMain"), nullptr);
  ASSERT_EQ(variant.resources.size(), 3U);
  EXPECT_EQ(variant.resource("Look")->set, 1U);
  EXPECT_EQ(variant.resource("smooth")->binding, 2U);
}

TEST(ImportShader, the_validator_takes_what_is_cooked) {
  const char* const drivers = std::getenv("VK_DRIVER_FILES");
  const auto validator =
      std::filesystem::path(drivers != nullptr ? drivers : "").parent_path() / "../bin/spirv-val";
  if (!exists(validator)) GTEST_SKIP() << "spirv-val comes with build/debug/with-vulkan";
  for (const char* const path : {"fx/lit.slang", "fx/reflected.slang", "fx/classic.hlsl"}) {
    const auto exit = run_child({.command = {validator, "--target-env", "vulkan1.3", "-"},
                                 .input = std::string(bytes_in(shader_of(path).variants.at(0))),
                                 .catch_errors = true});
    EXPECT_TRUE(exit.value().succeeded()) << path << ": " << exit->output;
  }
}

TEST(ImportShader, an_error_has_the_real_file_and_line_and_comes_once_for_all_variants) {
  EXPECT_THAT(problems_in(result_of("fx/broken.slang")),
              ElementsAre(HasSubstr("fx/lib/bröken part.slang:3:22: error: undefined identifier"),
                          testing::AllOf(HasSubstr("fx/broken.slang:3:39: error: "),
                                         HasSubstr("in the variant 'wet'"))));
  EXPECT_TRUE(result_of("fx/broken.slang").outputs.empty());
}

TEST(ImportShader, a_missing_include_is_reported_where_it_is_named) {
  EXPECT_THAT(problems_in(result_of("fx/lost.slang")),
              ElementsAre(HasSubstr("fx/lost.slang:3: error: there is no file 'gone.slang'")));
  EXPECT_THAT(
      problems_in(result_of("fx/lost_later.slang")),
      ElementsAre(testing::AllOf(HasSubstr("fx/lost_later.slang:2:"), HasSubstr("'gone.slang'"))));
}

TEST(ImportShader, a_file_with_no_entry_point_is_not_compiled) {
  EXPECT_TRUE(result_of("fx/lib/common.slang").diagnostics.empty());
  EXPECT_TRUE(result_of("fx/lib/common.slang").outputs.empty());
  const auto unnamed = import_batch({{"fx/classic.hlsl", R"({"include_folders": ["headers"]})"}});
  EXPECT_THAT(problems_in(unnamed.begin()->second), ElementsAre(HasSubstr("\"entry_points\"")));
}

TEST(ImportShader, settings_cannot_put_other_lines_into_the_source) {
  const Texts wrong = {{R"({"defines": {"A": "1\n#include \"x\""}})", "a line of text"},
                       {R"({"defines": {"A B": 1}})", "cannot be the name of a define"},
                       {R"({"entry_points": {"-o": "vertex"}})", "cannot be the name"},
                       {R"({"entry_points": {"paint": "fragmnt"}})", "'fragment'"},
                       {R"({"variants": {"wet": 1}})", "an object of defines"},
                       {R"({"varients": {}})", "'variants'"}};
  for (const auto& [settings, words] : wrong) {
    EXPECT_THAT(problems_in(import_batch({{"fx/lit.slang", settings}}).begin()->second),
                ElementsAre(HasSubstr(words)));
  }
}

/// Leaves only a folder of the test's own on PATH.
class OnlyOnPath {
public:
  OnlyOnPath() : old_(std::getenv("PATH")) {
    folder_ = std::filesystem::temp_directory_path() / "tickwork-path-XXXXXX";
    setenv("PATH", mkdtemp(folder_.data()), 1);
  }
  ~OnlyOnPath() {
    setenv("PATH", old_.c_str(), 1);
    std::filesystem::remove_all(folder_);
  }

  void add_script(const std::string& name, const std::string& lines) const {
    const std::string path = concat({folder_, "/", name});
    ASSERT_TRUE(real_file_system().write_atomically(path, "#!/bin/sh\n" + lines));
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  }

private:
  std::string old_;
  std::string folder_;
};

std::vector<std::string> problems_of_reflected() {
  return problems_in(import_batch({{"fx/reflected.slang", "{}"}}).begin()->second);
}

TEST(ImportShader, slangc_comes_before_node_and_with_neither_the_error_says_what_to_get) {
  const OnlyOnPath path;
  EXPECT_THAT(problems_of_reflected(), ElementsAre(HasSubstr("slangc on PATH")));
  const std::string version_before = shader_importer.tool_version();
  path.add_script("slangc", "test -f \"$3\" && echo \"$3(7): error 1: $*\"; exit 1");
  EXPECT_THAT(problems_of_reflected(),
              ElementsAre(testing::AllOf(HasSubstr("fx/reflected.slang:7: error"),
                                         HasSubstr("-target spirv"))));
  EXPECT_NE(shader_importer.tool_version(), version_before);
}

TEST(ImportShader, a_compiler_that_crashes_fails_the_shader_with_its_words) {
  const OnlyOnPath path;
  path.add_script("slangc", "echo out of luck; kill -SEGV $$");
  EXPECT_THAT(problems_of_reflected(),
              ElementsAre(testing::AllOf(HasSubstr("out of luck"), HasSubstr("crashed"))));
}

TEST(Directives, comments_strings_and_unfinished_text_name_no_file) {
  for (const char* const text :
       {"/* import a; */", "// #include \"a\"", "f(\"\\\" import a;\");", "reimport a;", "/*",
        "/*/", "#include \"a", "#include", "import a.", "int import;", "\"\\", "import glsl;"}) {
    EXPECT_TRUE(slang::find_directives(text).empty()) << text;
  }
  const auto found = slang::find_directives("\n # /* */ include <a.h>\n__exported import b.c_d ;");
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[1].line, 3);
  EXPECT_THAT(found[1].paths, ElementsAre("b/c_d.slang", "b/c-d.slang"));
}

}  // namespace
}  // namespace tw
