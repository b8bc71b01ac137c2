#include <algorithm>
#include <array>

#include <tickwork/core/text.hpp>
#include <tickwork/import_shader/import_shader.hpp>
#include <tickwork/shader_asset/shader_asset.hpp>

#include "compiler.hpp"
#include "compiler_log.hpp"
#include "reflection.hpp"

namespace tw {
namespace slang {
namespace {

constexpr std::array<std::string_view, 2> shader_extensions = {".slang", ".hlsl"};
constexpr std::array<std::string_view, 2> header_extensions = {".slangh", ".hlsli"};

struct Shader {
  Import* import = nullptr;
  Settings settings;
  std::vector<SourceFile> files;
};

bool is_material(const Shader& shader) {
  return std::ranges::any_of(shader.files, [](const SourceFile& file) {
    return file.is_engines && file.path.ends_with("/tickwork/material.slang");
  });
}

/// The renderer picks one of each pair by what the player's GPU can do.
void add_ray_query_variants(std::vector<Variant>& variants) {
  for (Variant variant : std::vector(variants)) {
    variant.name += variant.name.empty() ? "ray_query" : "+ray_query";
    variant.defines["TW_RAY_QUERY"] = "1";
    variants.push_back(std::move(variant));
  }
}

/// If not, it is there to be included, and may not even compile alone.
bool may_have_entry_point(const Shader& shader) {
  const auto has_attribute = [](const SourceFile& file) {
    std::string squeezed = file.text;
    std::erase(squeezed, ' ');
    return squeezed.find("shader(\"") != std::string::npos;
  };
  return !shader.settings.entry_points.empty() || std::ranges::any_of(shader.files, has_attribute);
}

Diagnostic no_entry_point(Severity severity) {
  return {.severity = severity,
          .code = "shader.no_entry_point",
          .message = "this has no entry point, so it is no shader",
          .remedy =
              "Put [shader(\"fragment\")] or the like before a function, or name the function "
              "under \"entry_points\" in the import settings."};
}

/// It has no variants if there is nothing to compile.
Shader read_shader(Import& import) {
  Shader shader{.import = &import, .settings = read_settings(import)};
  shader.files = gather_sources(import, shader.settings);
  if (is_material(shader)) add_ray_query_variants(shader.settings.variants);
  if (import.ok() && may_have_entry_point(shader)) return shader;
  // HLSL is often written for a compiler that is told the entry point.
  if (import.ok() && import.path().ends_with(".hlsl")) {
    import.report(no_entry_point(Severity::warning));
  }
  shader.settings.variants.clear();
  return shader;
}

Diagnostics problems_of(const Compiled& compiled, const Shader& shader) {
  Diagnostics problems = read_compiler_log(compiled.log, shader.files);
  if (compiled.spirv.empty() && !has_errors(problems)) {
    problems.push_back(
        {.code = "shader.failed", .message = "the shader did not compile:\n" + compiled.log});
  }
  return problems;
}

/// A problem that several variants share is reported once, for the first.
void report_problems(const Shader& shader, std::span<const Compiled> results) {
  Diagnostics reported;
  for (std::size_t index = 0; index < results.size(); ++index) {
    for (Diagnostic problem : problems_of(results[index], shader)) {
      if (std::ranges::find(reported, problem) != reported.end()) continue;
      reported.push_back(problem);
      const std::string& variant = shader.settings.variants[index].name;
      if (!variant.empty()) problem.message += concat({" (in the variant '", variant, "')"});
      shader.import->report(std::move(problem));
    }
  }
}

void finish_shader(const Shader& shader, std::span<const Compiled> results) {
  Import& import = *shader.import;
  report_problems(shader, results);
  if (results.empty() || !import.ok()) return;
  ShaderAsset asset;
  for (const Compiled& compiled : results) {
    Result<ShaderVariant> variant = read_variant(compiled.spirv, compiled.reflection);
    if (!variant || variant->entry_points.empty()) {
      import.report(variant ? no_entry_point(Severity::error) : variant.error());
      return;
    }
    variant->name = shader.settings.variants[asset.variants.size()].name;
    asset.variants.push_back(std::move(*variant));
  }
  import.set_fact("variants", asset.variants.size());
  import.add_output(ShaderAsset::kind, write_cooked(asset));
}

void import_shaders(std::span<Import> imports) {
  std::vector<Shader> shaders;
  shaders.reserve(imports.size());
  for (Import& import : imports) shaders.push_back(read_shader(import));
  std::vector<Compilation> compilations;
  for (const Shader& shader : shaders) {
    for (const Variant& variant : shader.settings.variants) {
      compilations.push_back({shader.files, shader.settings.entry_points, variant});
    }
  }
  const Result<std::vector<Compiled>> results = compile_all(compilations);
  std::size_t first = 0;
  for (const Shader& shader : shaders) {
    const std::size_t count = shader.settings.variants.size();
    if (results) {
      finish_shader(shader, std::span(*results).subspan(first, count));
    } else if (count != 0) {
      shader.import->report(results.error());
    }
    first += count;
  }
}

}  // namespace
}  // namespace slang

const Importer shader_importer{.name = "shader",
                               .version = 1,
                               .extensions = slang::shader_extensions,
                               .part_extensions = slang::header_extensions,
                               .step_kind = "shader",
                               .run_batch = slang::import_shaders,
                               .scan = [](Import& import) { slang::read_shader(import); },
                               .tool_version = slang::compiler_version};

}  // namespace tw
