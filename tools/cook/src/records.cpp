#include "records.hpp"

#include <tuple>

#include <tickwork/core/text.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/host.hpp>

namespace tw::cook {
namespace {

/// They seed the checksums, so a new version makes every old file unreadable.
constexpr std::uint64_t memory_format = 0x6d656d0001;
constexpr std::uint64_t entry_format = 0x656e740001;

void put(std::string& out, const std::string& text) { put_text(out, text); }
void take(ByteCursor& in, std::string& text) { text = in.text(); }

template <class T>
  requires std::is_trivially_copyable_v<T>
void put(std::string& out, const T& value) {
  put_plain(out, value);
}
template <class T>
  requires std::is_trivially_copyable_v<T>
void take(ByteCursor& in, T& value) {
  value = in.plain<T>();
}

template <class T, class Wanted>
concept Is = std::same_as<std::remove_const_t<T>, Wanted>;

auto fields(Is<Place> auto& it) { return std::tie(it.file, it.line, it.column); }
auto fields(Is<Diagnostic> auto& it) {
  return std::tie(it.severity, it.code, it.message, it.remedy, it.place, it.asset);
}
auto fields(Is<ImportInput> auto& it) { return std::tie(it.kind, it.path, it.answer, it.through); }
auto fields(Is<AssetReference> auto& it) {
  return std::tie(it.kind, it.name, it.path, it.place, it.required);
}
auto fields(Is<OutputRecord> auto& it) {
  return std::tie(it.kind, it.name, it.hash, it.size_bytes);
}
auto fields(Is<Outcome> auto& it) {
  return std::tie(it.inputs, it.references, it.outputs, it.diagnostics);
}
auto fields(Is<StepRecord> auto& it) { return std::tie(it.identity, it.key, it.outcome); }
auto fields(Is<FileRecord> auto& it) {
  return std::tie(it.path, it.size_bytes, it.modified_ns, it.digest.hash, it.digest.likeness,
                  it.digest.image_size, it.digest.note);
}

template <class T>
concept Record = requires(T& record) { fields(record); };

template <class T>
void put(std::string& out, const std::vector<T>& items);
template <class T>
void take(ByteCursor& in, std::vector<T>& items);

template <Record T>
void put(std::string& out, const T& record) {
  std::apply([&out](const auto&... field) { (put(out, field), ...); }, fields(record));
}
template <Record T>
void take(ByteCursor& in, T& record) {
  std::apply([&in](auto&... field) { (take(in, field), ...); }, fields(record));
}

template <class T>
void put(std::string& out, const std::vector<T>& items) {
  put_varint(out, items.size());
  for (const T& item : items) {
    if constexpr (std::is_pointer_v<T>) {
      put(out, *item);
    } else {
      put(out, item);
    }
  }
}
template <class T>
void take(ByteCursor& in, std::vector<T>& items) {
  items.resize(in.count());
  for (T& item : items) take(in, item);
}

std::string with_checksum(std::string bytes, std::uint64_t format) {
  put_fixed(bytes, hash_text(bytes, format), 8);
  return bytes;
}

std::optional<ByteCursor> verified(std::string_view bytes, std::uint64_t format) {
  if (bytes.size() < 8) return std::nullopt;
  const std::string_view body = bytes.substr(0, bytes.size() - 8);
  if (ByteCursor(bytes.substr(body.size())).fixed(8) != hash_text(body, format)) return {};
  return ByteCursor(body);
}

}  // namespace

std::string write_memory(const MemoryView& memory) {
  std::string out;
  put(out, memory.importers_hash);
  put(out, memory.settings_hash);
  put(out, memory.files);
  put(out, memory.steps);
  put(out, memory.packs);
  return with_checksum(std::move(out), memory_format);
}

Memory read_memory(std::string_view bytes) {
  std::optional<ByteCursor> in = verified(bytes, memory_format);
  if (!in) return {};
  Memory memory;
  take(*in, memory.importers_hash);
  take(*in, memory.settings_hash);
  take(*in, memory.files);
  take(*in, memory.steps);
  take(*in, memory.packs);
  if (!in->ok()) return {};
  return memory;
}

std::string write_entry(const Entry& entry) {
  std::string out;
  put(out, entry.key);
  put(out, entry.is_list);
  put(out, entry.outcome);
  for (const std::string_view blob : entry.blobs) out += blob;
  return with_checksum(std::move(out), entry_format);
}

std::optional<Entry> read_entry(std::string_view bytes) {
  std::optional<ByteCursor> in = verified(bytes, entry_format);
  if (!in) return std::nullopt;
  Entry entry;
  take(*in, entry.key);
  take(*in, entry.is_list);
  take(*in, entry.outcome);
  for (const OutputRecord& output : entry.outcome.outputs) {
    entry.blobs.push_back(in->take(output.size_bytes));
  }
  if (!in->ok()) return std::nullopt;
  return entry;
}

void put_references(std::string& out, const std::vector<AssetReference>& references) {
  put(out, references);
}

std::vector<AssetReference> take_references(ByteCursor& cursor) {
  std::vector<AssetReference> references;
  take(cursor, references);
  return references;
}

Result<> write_plainly(FileSystem& files, const std::string& path, std::string_view bytes,
                       WriteMode mode) {
  auto writer = files.open(path, mode);
  if (!writer) return failure(std::move(writer.error()));
  return (*writer)->write(bytes_of(bytes)).and_then([&] { return (*writer)->close(); });
}

Result<> write_by_rename(FileSystem& files, const std::string& path, std::string_view bytes) {
  const std::string draft = concat({path, ".", host::thread_id(), ".tmp"});
  Result<> written =
      write_plainly(files, draft, bytes).and_then([&] { return files.rename(draft, path); });
  if (!written) std::ignore = files.remove(draft);
  return written;
}

}  // namespace tw::cook
