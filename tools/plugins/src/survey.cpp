#include <algorithm>
#include <map>
#include <sstream>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/plugins/plugin.hpp>
#include <tickwork/plugins/survey.hpp>

namespace tw {
namespace {

constexpr std::size_t max_plugin_bytes = std::size_t{512} << 20U;
constexpr std::size_t max_label_bytes = 4096;
constexpr std::string_view label_start = "\ntickwork plugin label 1\n";

class Surveyor {
public:
  void read(FileSystem& files, std::string_view project, const std::string& path) {
    PluginFile plugin{.path = path, .name = std::string(file_name(path))};
    const Result<std::string> bytes = files.read(join_path(project, path), max_plugin_bytes);
    if (!bytes)
      return refuse(plugin, "plugin.unreadable", bytes.error().message, bytes.error().remedy);
    const std::size_t start = bytes->find(label_start);
    std::istringstream label(start == std::string::npos
                                 ? ""
                                 : bytes->substr(start + label_start.size(), max_label_bytes));
    std::string fingerprint;
    std::string kind;
    std::string name;
    std::string depends;
    for (std::string* line : {&fingerprint, &kind, &name, &depends}) std::getline(label, *line);
    if (!label.good() || name.empty() || (kind != "editor" && kind != "importers")) {
      return refuse(plugin, "plugin.no_label", "it is not a Tickwork plugin",
                    "Its source needs TW_EDITOR_PLUGIN or TW_IMPORTER_PLUGIN.");
    }
    plugin.name = name;
    plugin.kind = kind == "editor" ? PluginKind::editor : PluginKind::importers;
    plugin.hash = hash_text(*bytes);
    std::istringstream names(depends);
    for (std::string each; names >> each;) plugin.depends.push_back(each);

    const auto [entry, is_new] = found_.try_emplace(name, Candidate{plugin});
    if (!is_new) {
      refuse(plugin, "plugin.duplicate", concat({entry->second.file.path, " has the same name"}),
             "Remove one of them.");
    } else if (fingerprint != sdk_fingerprint()) {
      turn_down(
          entry->second, "plugin.wrong_sdk",
          concat({"it was built for the SDK ", fingerprint, ", and this is ", sdk_fingerprint()}),
          "Build it again with this SDK.");
    }
  }

  PluginSurvey finish() && {
    for (auto& [name, candidate] : found_) visit(candidate);
    return std::move(survey_);
  }

private:
  enum class Verdict : std::uint8_t { open, accepted, refused };
  struct Candidate {
    PluginFile file;
    Verdict verdict = Verdict::open;
  };

  void refuse(const PluginFile& plugin, std::string code, const std::string& cause,
              std::string remedy) {
    survey_.refused.push_back(
        {plugin.kind,
         {.code = std::move(code),
          .message = concat({"the plugin '", plugin.name, "' is refused: ", cause}),
          .remedy = std::move(remedy),
          .place = {.file = plugin.path}}});
  }

  void turn_down(Candidate& candidate, std::string code, const std::string& cause,
                 std::string remedy) {
    if (std::exchange(candidate.verdict, Verdict::refused) == Verdict::open)
      refuse(candidate.file, std::move(code), cause, std::move(remedy));
  }

  void turn_down_cycle(std::span<Candidate* const> cycle) {
    std::string chain;
    for (const Candidate* each : cycle) chain += concat({each->file.name, " -> "});
    for (Candidate* each : cycle) {
      turn_down(*each, "plugin.cycle",
                concat({"it depends on itself: ", chain, cycle.front()->file.name}),
                "Move what they share into a third plugin.");
    }
  }

  void check_dependency(Candidate& candidate, const std::string& name) {
    const auto needed = found_.find(name);
    if (needed == found_.end()) {
      return turn_down(candidate, "plugin.missing_dependency",
                       concat({"it depends on '", name, "', which is missing"}),
                       "Put that plugin beside it.");
    }
    visit(needed->second);
    if (needed->second.verdict == Verdict::refused) {
      turn_down(candidate, "plugin.refused_dependency",
                concat({"it depends on '", name, "', which is refused"}), "Mend that one first.");
    } else if (candidate.file.kind == PluginKind::importers &&
               needed->second.file.kind == PluginKind::editor) {
      turn_down(
          candidate, "plugin.needs_editor",
          concat({"it depends on '", name, "', which only the editor loads"}),
          "Importers run without the editor. Move what they share into the importers' plugin.");
    }
  }

  void visit(Candidate& candidate) {
    if (candidate.verdict != Verdict::open) return;
    if (const auto again = std::ranges::find(chain_, &candidate); again != chain_.end())
      return turn_down_cycle({again, chain_.end()});
    chain_.push_back(&candidate);
    for (const std::string& name : candidate.file.depends) check_dependency(candidate, name);
    chain_.pop_back();
    if (candidate.verdict == Verdict::refused) return;
    candidate.verdict = Verdict::accepted;
    survey_.accepted.push_back(candidate.file);
  }

  std::map<std::string, Candidate> found_;
  std::vector<Candidate*> chain_;
  PluginSurvey survey_;
};

}  // namespace

std::string_view sdk_fingerprint() { return TW_SDK_FINGERPRINT; }

PluginSurvey survey_plugins(FileSystem& files, std::string_view project) {
  Surveyor surveyor;
  const auto entries = files.list(join_path(project, plugins_folder_name));
  for (const FileInfo& entry : entries.value_or(std::vector<FileInfo>())) {
    if (entry.kind == FileKind::file && entry.name.ends_with(".so"))
      surveyor.read(files, project, join_path(plugins_folder_name, entry.name));
  }
  return std::move(surveyor).finish();
}

}  // namespace tw
