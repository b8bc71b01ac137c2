#include <algorithm>
#include <charconv>
#include <span>

#include <tickwork/encoding/binary.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/migration/migration.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/timeline/save.hpp>

#include "envelope.hpp"

namespace tw {
namespace {

constexpr std::string_view format_key = "tickwork_save";
constexpr std::string_view edited_checksum = "edited";
constexpr unsigned save_check_bytes = 8;
constexpr BinaryLimits binary_save_limits{.max_memory_bytes = std::size_t{768} << 20U};

std::string encode_binary_save(const World& world, const Fingerprint& game) {
  BinaryWriter state;
  world.write(state);
  std::string body;
  put_fingerprint(body, {.name = game.name, .content = game.content, .source = game.source});
  put_varint(body, static_cast<std::uint64_t>(game_save_version()));
  body.append(reinterpret_cast<const char*>(state.bytes().data()), state.bytes().size());
  std::string file = make_header(save_file, header_bytes + save_check_bytes + body.size());
  put_fixed(file, hash_text(body), save_check_bytes);
  return file + body;
}

Result<Save> decode_binary_save(std::string_view bytes, std::string_view path) {
  const Result<Envelope> envelope = open_envelope(save_file, bytes, path);
  if (!envelope) return failure(envelope.error());
  ByteCursor in(envelope->body);
  const std::uint64_t checksum = in.fixed(save_check_bytes);
  if (checksum != hash_text(in.rest())) {
    return failure(damaged_file(save_file, path, "it does not match its checksum"));
  }
  Save save{.game = take_fingerprint(in)};
  save.version = static_cast<int>(in.varint(INT32_MAX));
  Result<Json> state = decode_binary(bytes_of(in.rest()), binary_save_limits);
  if (!state) return failure(damaged_file(save_file, path, state.error().message));
  save.state = std::move(*state);
  return save;
}

/// Of the values and not of the text, so that a change of line endings or spacing does no harm.
std::string checksum_of(const Json& document) {
  std::uint64_t hash = 0;
  for (const JsonMember& member : document.members()) {
    if (member.key == "checksum") continue;
    hash = hash_combine(hash_text(member.key, hash), hash_json(member.value));
  }
  return to_hex(hash);
}

Result<std::string> encode_json_save(const World& world, const Fingerprint& game) {
  JsonWriter out(JsonStyle::readable);
  out.begin_object().member(format_key, save_format).member("checksum", edited_checksum);
  out.key("game").begin_object().member("name", game.name);
  out.member("content", to_hex(game.content)).member("source", to_hex(game.source)).end_object();
  out.member("version", game_save_version()).key("state");
  JsonTextWriter state(out);
  world.write(state);
  std::string text = out.end_object().take() + '\n';
  const Result<Json> document = parse_json(text, "", save_limits);
  if (!document) return failure(document.error());
  return text.replace(text.find(edited_checksum), edited_checksum.size(), checksum_of(*document));
}

std::uint64_t hex_member(ObjectReader& reader, std::string_view key) {
  const std::string text(reader.string(key));
  std::uint64_t value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value, 16);
  return value;
}

Result<Save> read_json_save(Json& document) {
  Diagnostics problems;
  ObjectReader reader(document, "the save", problems);
  Save save{.version = reader.integer("version", 1, 1, INT32_MAX)};
  if (const Json* game = reader.required("game")) {
    ObjectReader game_reader(*game, "'game'", problems);
    save.game.name = game_reader.string("name");
    save.game.content = hex_member(game_reader, "content");
    save.game.source = hex_member(game_reader, "source");
  }
  if (reader.required("state") != nullptr) save.state = std::move(document.at("state"));
  if (!problems.empty()) return failure(problems.front());
  return save;
}

Result<Save> decode_json_save(std::string_view text, std::string_view path) {
  Result<Json> document = parse_json(text, path, save_limits);
  if (!document) {
    Diagnostic problem = damaged_file(save_file, path, document.error().message);
    problem.place = document.error().place;
    problem.remedy = document.error().remedy;
    return failure(std::move(problem));
  }
  const Json* format = document->find(format_key);
  if (format == nullptr || !format->fits_uint64())
    return failure(foreign_file(save_file, path, {}));
  if (format->as_uint64() > save_format) {
    return failure(newer_file(save_file, path, format->as_uint64()));
  }
  const Json* checksum = document->find("checksum");
  if (checksum == nullptr ||
      (*checksum != edited_checksum && *checksum != checksum_of(*document))) {
    Diagnostic problem = damaged_file(save_file, path, "it does not match its checksum");
    problem.remedy = R"(If you changed it on purpose, write "checksum": "edited" in it.)";
    return failure(std::move(problem));
  }
  return read_json_save(*document);
}

/// Whether its first character, past any byte-order mark and spacing, is a brace.
bool looks_like_json(std::string_view bytes) {
  using std::string_view_literals::operator""sv;
  const std::size_t first = bytes.find_first_not_of("\xef\xbb\xbf\xff\xfe \t\r\n\0"sv);
  return first != std::string_view::npos && bytes[first] == '{';
}

Result<> migrate_and_load(World& world, Save& save) {
  if (save.version > game_save_version()) {
    return failure(
        {.code = "save.newer",
         .message = concat({"the save is of the game's version ", save.version,
                            ", but this build knows only up to version ", game_save_version()}),
         .remedy = "Open it with a newer build of the game."});
  }
  if (Result<> migrated = migrate(save.state, save.version); !migrated) return migrated;
  Result<> loaded = world.load(save.state);
  if (!loaded) {
    Diagnostic& problem = loaded.error();
    problem.message = "the save does not fit this build: " + problem.message;
    if (!problem.remedy.empty()) problem.remedy += ' ';
    problem.remedy += "If a name or a type has changed since it was saved, add a TW_MIGRATION.";
  }
  return loaded;
}

}  // namespace

Result<std::string> encode_save(const World& world, const Fingerprint& game, SaveForm form) {
  if (form == SaveForm::json) return encode_json_save(world, game);
  return encode_binary_save(world, game);
}

bool looks_like_save(std::string_view bytes) {
  return bytes.starts_with(save_file.magic) ||
         (looks_like_json(bytes) && bytes.find(format_key) != std::string_view::npos);
}

Result<Save> decode_save(std::string_view bytes, std::string_view path) {
  return looks_like_json(bytes) ? decode_json_save(bytes, path) : decode_binary_save(bytes, path);
}

Result<> load_save(World& world, const Fingerprint& game, std::string_view bytes,
                   std::string_view path) {
  Result<Save> save = decode_save(bytes, path);
  if (!save) return failure(save.error());
  if (Result<> same = require_same_game(save->game, game, path); !same) return same;
  Result<> loaded = migrate_and_load(world, *save);
  if (!loaded && loaded.error().place.file != path) {
    loaded.error().place = {.file = std::string(path)};
  }
  return loaded;
}

Result<> write_save(FileSystem& files, std::string_view path, const World& world,
                    const Fingerprint& game) {
  const Result<std::string> bytes =
      encode_save(world, game, path.ends_with(".json") ? SaveForm::json : SaveForm::binary);
  // A save that is past a reader's limit must not take the place of one that loads.
  const Result<Save> readable = bytes.and_then([path](const std::string& encoded) -> Result<Save> {
    if (encoded.size() <= save_limits.max_size_bytes) return decode_save(encoded, path);
    return failure({.message = concat({"it would take ", encoded.size(), " bytes"})});
  });
  if (!readable) {
    return failure({.code = "save.too_large",
                    .message = "the state is past a save's limits: " + readable.error().message,
                    .remedy = "Keep less in declared fields.",
                    .place = {.file = std::string(path)}});
  }
  return write_whole_file(files, path, *bytes);
}

Result<std::string> read_save_bytes(FileSystem& files, std::string_view path) {
  Result<std::string> bytes = files.read(path, save_limits.max_size_bytes);
  if (bytes && bytes->empty()) return failure(decode_save(*bytes, path).error());
  return bytes;
}

}  // namespace tw
