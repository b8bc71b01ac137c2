#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include <tickwork/cook/import_worker.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/pack/cooked.hpp>

#include "records.hpp"
#include "text_rules.hpp"
#include "worker_protocol.hpp"

namespace tw::cook {
namespace {

std::optional<std::string> receive_bytes(std::size_t size_bytes) {
  std::string bytes(size_bytes, '\0');
  if (std::fread(bytes.data(), 1, size_bytes, stdin) != size_bytes) return std::nullopt;
  return bytes;
}

std::optional<std::string> receive_message() {
  const std::optional<std::string> size = receive_bytes(8);
  return size ? receive_bytes(ByteCursor(*size).fixed(8)) : std::nullopt;
}

void tell_cooker(Question question, std::string_view argument) {
  std::fputs(question_line(question, argument).c_str(), stdout);
  std::fflush(stdout);
}

/// The cooker alone knows the snapshot, and what has been moved.
class CookerFiles final : public SourceFiles {
public:
  Result<std::string> read(std::string_view path) override {
    const std::vector<std::string> place = ask(Question::locate, path);
    if (!place.empty()) return real_file_system().read(place.front(), max_source_bytes);
    return failure({.code = "file.missing",
                    .message = "cannot read: there is no such file",
                    .remedy = "Restore it, or correct the path that names it."});
  }
  bool exists(std::string_view path) override { return !ask(Question::locate, path).empty(); }
  std::vector<std::string> list(std::string_view folder) override {
    return ask(Question::list, folder);
  }
  std::vector<std::string> other_paths(std::string_view path) override {
    return ask(Question::other_paths, path);
  }
  std::uint64_t moves_hash() override {
    return parse_hex(ask(Question::moves_hash, "").at(0)).value_or(0);
  }
  std::string name_of_id(std::string_view id) override {
    return ask(Question::name_of_id, id).at(0);
  }

private:
  static std::vector<std::string> ask(Question question, std::string_view argument) {
    tell_cooker(question, argument);
    const std::optional<std::string> reply = receive_message();
    if (!reply) std::_Exit(EXIT_FAILURE);
    return read_reply(*reply);
  }
};

Json merged_settings(const std::vector<std::string>& layers) {
  Json merged = Json::object();
  for (const std::string& layer : layers) {
    const Json settings = read_cooked_json(layer).value_or(Json());
    merged.set_position(settings.position());
    for (const JsonMember& member : settings.members()) {
      merged.erase(member.key);
      merged.append(member);
    }
  }
  return merged;
}

Result<> write_result(const JobItem& item, ImportResult result) {
  Entry entry{.key = item.key,
              .outcome = {.inputs = std::move(result.inputs),
                          .references = std::move(result.references),
                          .diagnostics = std::move(result.diagnostics)}};
  for (const CookedOutput& output : result.outputs) {
    entry.outcome.outputs.push_back(
        {output.kind, output.name, hash_text(output.bytes), output.bytes.size()});
    entry.blobs.emplace_back(output.bytes);
  }
  return write_plainly(real_file_system(), item.result_file, write_entry(entry));
}

Result<> do_job(Importers importers, const Job& job) {
  const auto found = std::ranges::find(importers, job.importer, &Importer::name);
  if (found == importers.end()) {
    return failure({.code = "import.unknown_importer",
                    .message = concat({"this program has no importer '", job.importer, "'"})});
  }
  CookerFiles files;
  std::vector<Import> imports;
  imports.reserve(job.items.size());
  for (const JobItem& item : job.items) {
    imports.emplace_back(
        ImportSource{item.path, item.name, merged_settings(item.settings), job.target}, files);
  }
  run_importer(job.is_scan ? Importer{.name = (*found)->name, .run = (*found)->scan} : **found,
               imports);
  Result<> written;
  for (std::size_t index = 0; index != imports.size() && written; ++index) {
    written = write_result(job.items[index], std::move(imports[index]).finish());
  }
  return written;
}

}  // namespace
}  // namespace tw::cook

int tw::run_import_worker(Importers importers) {
  while (const std::optional<std::string> message = cook::receive_message()) {
    if (const Result<> done = cook::do_job(importers, cook::read_job(*message)); !done) {
      std::fprintf(stderr, "%s\n", to_string(done.error()).c_str());
      return EXIT_FAILURE;
    }
    cook::tell_cooker(cook::Question::done, "");
  }
  return EXIT_SUCCESS;
}
