#include "package_listing.hpp"

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/json/json_writer.hpp>

#include "wire.hpp"

namespace tw::build {
namespace {

constexpr int listing_format = 1;

Listing hash_folder(Disk& disk, const std::string& folder) {
  Listing listing;
  for (const std::string& file : files_in(folder)) {
    const std::string path = join_path(folder, file);
    if (file == listing_name) continue;
    listing[file] = disk.info(path).kind == FileKind::file ? to_hex(must(disk.hash(path))) : "";
  }
  return listing;
}

}  // namespace

bool is_package(const std::string& folder) {
  return real_file_system().exists(join_path(folder, listing_name));
}

std::optional<Listing> read_listing(Disk& disk, const std::string& folder) {
  if (!is_package(folder)) return std::nullopt;
  const std::string text = must(disk.read(join_path(folder, listing_name), max_file_bytes));
  const Json json = parse_message(text, listing_name).value_or(Json());
  if (!json.contains("files") || !json.contains("format")) return std::nullopt;
  Listing listing;
  for (const JsonMember& file : json.at("files").members()) {
    listing[file.key] = read_string(file.value, "").value_or("");
  }
  return listing;
}

void write_listing(Disk& disk, const std::string& folder,
                   const std::map<std::string, std::string>& about) {
  JsonWriter out(JsonStyle::readable);
  out.begin_object().member("format", listing_format);
  for (const auto& [key, value] : about) out.member(key, value);
  out.key("files").begin_object();
  for (const auto& [file, hash] : hash_folder(disk, folder)) out.member(file, hash);
  must(disk.write(join_path(folder, listing_name), out.end_object().end_object().take() + "\n"));
}

void verify_listing(Disk& disk, const std::string& folder) {
  if (read_listing(disk, folder) == hash_folder(disk, folder)) return;
  throw Fault({.code = "package.damaged",
               .message = "the package's files are not those that its listing names",
               .remedy = "Build again. If a worker made it, check the link to that machine.",
               .step = "package"});
}

}  // namespace tw::build
