#include "journal.hpp"

#include <random>

#include <tickwork/files/path.hpp>
#include <tickwork/importer/importer.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/workspace/shape.hpp>

#include "mistake.hpp"

namespace tw::editing {
namespace {

constexpr int journal_format = 1;

Json node_entry(const std::string& id, const NodeState& state) {
  return Json::array({id, state.parent, state.next, state.body});
}

Result<Json> parse_line(std::string_view& rest) {
  const std::size_t end = rest.find('\n');
  if (end == std::string_view::npos) return failure({});
  const std::string_view line = rest.substr(0, end);
  rest.remove_prefix(end + 1);
  return parse_json(line, "",
                    {.max_size_bytes = SIZE_MAX, .max_depth = 512, .max_values = SIZE_MAX});
}

void replay_step(const Json& step, Document& document) {
  for (const Json& entry : step.items()) {
    if (entry.items().size() != 4 || !entry.at(0).is_string() || !entry.at(1).is_string() ||
        !entry.at(2).is_string()) {
      reject("authoring.damaged", {"a journal is damaged"});
    }
    document.put(entry.at(0).as_string(),
                 {entry.at(3), entry.at(1).as_string(), entry.at(2).as_string()});
  }
}

Recovery read_journal(FileSystem& files, const std::string& file) {
  const std::string text = or_reject(files.read(file, max_source_bytes));
  std::string_view rest = text;
  const Json header = or_reject(parse_line(rest));
  const Json* disk_hash = header.find("disk_hash");
  if (integer_or(header, "format", 0) != journal_format || disk_hash == nullptr ||
      !disk_hash->fits_uint64()) {
    reject("authoring.damaged", {"a journal is of another format"});
  }
  Recovery recovery{file, text_or(header, "path"), disk_hash->as_uint64()};
  recovery.document = std::make_unique<Document>(kind_of(recovery.path));
  replay_step(or_reject(parse_line(rest)), *recovery.document);
  while (const Result<Json> step = parse_line(rest)) replay_step(*step, *recovery.document);
  return recovery;
}

}  // namespace

std::string random_id() {
  thread_local std::random_device source;
  return to_hex((std::uint64_t{source()} << 32U) | source());
}

void Journal::note(const std::string& id, const NodeState& state) {
  if (writer_ != nullptr) step_.push_back(node_entry(id, state));
}

Result<> Journal::commit(FileSystem& files, const std::string& folder, const std::string& path,
                         const Document& document, std::uint64_t disk_hash) {
  Result<> written;
  if (writer_ != nullptr) {
    written = writer_->write(bytes_of(to_string(std::exchange(step_, Json::array())) + '\n'));
  } else {
    Json whole = Json::array();
    for_each_node(document.root(), [&](const Node& node) {
      whole.push_back(
          node_entry(node.id, {node.body, node.parent != nullptr ? node.parent->id : ""}));
    });
    const Json header =
        Json::object({{"format", journal_format}, {"path", path}, {"disk_hash", disk_hash}});
    if (file_.empty()) file_ = join_path(folder, random_id() + ".jsonl");
    written = files.create_folders(folder)
                  .and_then([&] {
                    return files.write_atomically(
                        file_, concat({to_string(header), "\n", to_string(whole), "\n"}));
                  })
                  .and_then([&] { return files.open(file_, WriteMode::append); })
                  .map([&](std::unique_ptr<FileWriter> opened) { writer_ = std::move(opened); });
  }
  // The next step starts it afresh.
  if (!written) writer_.reset();
  return written;
}

void Journal::discard(FileSystem& files) {
  writer_.reset();
  step_ = Json::array();
  // One that stays behind is dropped when it is found to hold nothing new.
  if (!file_.empty() && files.remove(file_)) file_.clear();
}

std::vector<Recovery> read_journals(FileSystem& files, const std::string& folder) {
  std::vector<Recovery> found;
  std::vector<FileInfo> entries = files.list(folder).value_or(std::vector<FileInfo>());
  std::ranges::stable_sort(entries, std::greater(), &FileInfo::modified_ns);
  for (const FileInfo& entry : entries) {
    if (!entry.name.ends_with(".jsonl")) continue;
    Result<Recovery> read =
        catching([&] { return read_journal(files, join_path(folder, entry.name)); });
    if (read) found.push_back(std::move(*read));
  }
  return found;
}

}  // namespace tw::editing
