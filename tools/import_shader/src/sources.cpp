#include "sources.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/json/unicode.hpp>
#include <tickwork/sdk/engine_build.hpp>

#include "directives.hpp"

namespace tw::slang {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{16} << 20U;
constexpr std::size_t max_files = 1024;

/// UTF-8 with no mark, and with '\n' ending each line.
std::string plain_text(std::string_view bytes) {
  const std::string decoded = starts_with_utf16_mark(bytes) ? utf16_to_utf8(bytes) : "";
  std::string_view rest = starts_with_utf16_mark(bytes) ? decoded : bytes;
  if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
  std::string text;
  for (; !rest.empty(); rest.remove_prefix(1)) {
    if (!rest.starts_with("\r\n")) text += rest.front() == '\r' ? '\n' : rest.front();
  }
  return text;
}

class SourceGatherer {
public:
  SourceGatherer(Import& import, const Settings& settings) : import_(import), settings_(settings) {}

  std::vector<SourceFile> run() && {
    const std::optional<std::string> bytes = import_.read_source();
    if (!bytes || !add({.path = import_.path(), .is_module = true}, *bytes)) return {};
    // The list grows on the way.
    for (std::size_t next = 0; next != files_.size();) follow_directives(next++);
    return std::move(files_);
  }

private:
  void follow_directives(std::size_t index) {
    const SourceFile file = files_[index];
    std::string text;
    std::size_t copied = 0;
    for (const Directive& directive : find_directives(file.text)) {
      const std::optional<SourceFile> found = locate(directive, file);
      if (!found && !directive.is_conditional) report_missing(directive, file);
      SourceFile* other = found ? take(*found, file) : nullptr;
      // One that is missing may share its name with a file from another folder.
      const std::string name = other != nullptr
                                   ? other->staged_name
                                   : concat({missing_folder, file_name(directive.paths[0])});
      if (other != nullptr && directive.is_module) other->is_module = true;
      text += concat(
          {std::string_view(file.text).substr(copied, directive.begin - copied), '"', name, '"'});
      copied = directive.end;
    }
    files_[index].text = text.append(file.text, copied);
  }

  std::optional<SourceFile> locate(const Directive& directive, const SourceFile& from) {
    for (std::string path : directive.paths) {
      std::ranges::replace(path, '\\', '/');
      if (auto found =
              from.is_engines ? in_engine(parent_path(from.path), path) : in_project(path, from)) {
        return found;
      }
      if (auto found = in_engine(engine_include_folder(), path)) return found;
    }
    return std::nullopt;
  }

  std::optional<SourceFile> in_project(const std::string& path, const SourceFile& from) {
    std::vector<std::string> candidates = {import_.resolve(path, from.path)};
    for (const std::string& folder : settings_.include_folders) {
      candidates.push_back(normal_path(join_path(folder, path)));
    }
    for (const std::string& candidate : candidates) {
      if (import_.exists(candidate)) return SourceFile{.path = candidate};
    }
    return std::nullopt;
  }

  static std::optional<SourceFile> in_engine(std::string_view folder, const std::string& path) {
    const std::string full = normal_path(join_path(folder, path));
    const bool is_there = full.starts_with(engine_include_folder() + "/") &&
                          real_file_system().info(full).kind == FileKind::file;
    if (!is_there) return std::nullopt;
    return SourceFile{.path = full, .is_engines = true};
  }

  /// The file in the list, which is read if it is new. Null after reporting why not.
  SourceFile* take(const SourceFile& file, const SourceFile& from) {
    const auto known = std::ranges::find(files_, file.path, &SourceFile::path);
    if (known != files_.end()) return &*known;
    const Result<std::string> bytes = file.is_engines
                                          ? real_file_system().read(file.path, max_file_bytes)
                                          : import_.read(file.path, from.path);
    if (!bytes) import_.report(bytes.error());
    return bytes && add(file, *bytes) ? &files_.back() : nullptr;
  }

  bool add(SourceFile file, std::string_view bytes) {
    if (bytes.size() > max_file_bytes || files_.size() == max_files) {
      import_.report({.code = "shader.too_large",
                      .message = concat({"a shader may be made of ", max_files, " files of ",
                                         max_file_bytes >> 20U, " MiB each"}),
                      .remedy = "Keep large tables in a texture or a buffer.",
                      .place = {.file = file.path}});
      return false;
    }
    file.text = plain_text(bytes);
    file.staged_name = free_name_for(file.path);
    files_.push_back(std::move(file));
    return true;
  }

  /// Its own if it can be, since `implementing` names a module's file.
  [[nodiscard]] std::string free_name_for(std::string_view path) const {
    constexpr std::size_t max_name_bytes = 100;
    std::string name(file_name(path));
    name.erase(0, name.size() - std::min(name.size(), max_name_bytes));
    const auto is_odd = [](unsigned char letter) {
      return std::isalnum(letter) == 0 && letter != '.' && letter != '-';
    };
    std::ranges::replace_if(name, is_odd, '_');
    while (name.starts_with('-') ||
           std::ranges::find(files_, name, &SourceFile::staged_name) != files_.end()) {
      name.insert(0, concat({"n", files_.size()}));
    }
    return name;
  }

  void report_missing(const Directive& directive, const SourceFile& from) {
    import_.report({.code = "shader.missing_include",
                    .message = concat({"there is no file '", directive.paths.front(), "'"}),
                    .remedy = "Give its path from this file, or from one of the shader's "
                              "\"include_folders\".",
                    .place = {.file = from.path, .line = directive.line}});
  }

  Import& import_;
  const Settings& settings_;
  std::vector<SourceFile> files_;
};

}  // namespace

std::vector<SourceFile> gather_sources(Import& import, const Settings& settings) {
  return SourceGatherer(import, settings).run();
}

const std::string& engine_include_folder() {
  static const std::string folder =
      this_engine_build().source_folder + "/engine/view/render/shaders/include";
  return folder;
}

}  // namespace tw::slang
