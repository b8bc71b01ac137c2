#include "message.hpp"

#include <utility>

#include <tickwork/core/bytes.hpp>
#include <tickwork/timeline/player_change.hpp>

namespace tw::net {
namespace {

constexpr std::size_t piece_bytes = std::size_t{32} << 10U;
constexpr unsigned short_hash_wire_bytes = 3;

struct FieldWriter {
  template <class T>
  FieldWriter& number(T value, std::uint64_t /*most*/) {
    put_varint(out, static_cast<std::uint64_t>(value));
    return *this;
  }
  FieldWriter& tick(std::int64_t value) { return number(value, last_possible_tick); }
  FieldWriter& text(const std::string& value, std::size_t /*most_bytes*/) {
    put_text(out, value);
    return *this;
  }
  template <class T>
  FieldWriter& list(const std::vector<T>& items, std::size_t most) {
    number(items.size(), most);
    for (const T& each : items) item(each);
    return *this;
  }
  void item(std::uint32_t hash) { put_fixed(out, hash, short_hash_wire_bytes); }
  void item(const PlayerInput& controls) { put_player_change(out, {}, controls); }

  std::string out;
};

struct FieldReader {
  template <class T>
  FieldReader& number(T& value, std::uint64_t most) {
    value = static_cast<T>(in.varint(most));
    return *this;
  }
  FieldReader& tick(std::int64_t& value) { return number(value, last_possible_tick); }
  FieldReader& text(std::string& value, std::size_t most_bytes) {
    value = in.take(in.varint(most_bytes));
    return *this;
  }
  template <class T>
  FieldReader& list(std::vector<T>& items, std::size_t most) {
    items.resize(in.varint(most));
    for (T& each : items) item(each);
    return *this;
  }
  void item(std::uint32_t& hash) {
    hash = static_cast<std::uint32_t>(in.fixed(short_hash_wire_bytes));
  }
  void item(PlayerInput& controls) { take_player_change(in, controls); }

  ByteCursor in;
};

template <std::size_t... Kinds>
Message read_kind(std::uint64_t kind, FieldReader& reader, std::index_sequence<Kinds...> /*all*/) {
  Message message;
  ((kind == Kinds ? message.emplace<Kinds>().fields(reader) : void()), ...);
  return message;
}

std::string write_whole(Message message) {
  FieldWriter writer;
  writer.number(message.index(), 0);
  std::visit([&](auto& each) { each.fields(writer); }, message);
  return std::move(writer.out);
}

}  // namespace

std::vector<std::string> write_message(Message message) {
  std::string whole = write_whole(std::move(message));
  if (whole.size() <= piece_bytes) return {std::move(whole)};
  std::vector<std::string> pieces;
  for (std::size_t at = 0; at < whole.size(); at += piece_bytes) {
    pieces.push_back(write_whole(
        Piece{.last = at + piece_bytes >= whole.size(), .bytes = whole.substr(at, piece_bytes)}));
  }
  return pieces;
}

std::optional<Message> read_message(std::string_view bytes) {
  constexpr std::size_t kind_count = std::variant_size_v<Message>;
  FieldReader reader{ByteCursor(bytes)};
  const std::uint64_t kind = reader.in.varint(kind_count - 1);
  Message message = read_kind(kind, reader, std::make_index_sequence<kind_count>());
  if (!reader.in.ok() || !reader.in.rest().empty()) return std::nullopt;
  return message;
}

std::optional<Message> Inbox::take(std::string_view bytes, std::size_t limit_bytes) {
  std::optional<Message> message = read_message(bytes);
  const Piece* piece = message ? std::get_if<Piece>(&*message) : nullptr;
  if (piece == nullptr) return message;
  if (piece->bytes.empty() || pieces_.size() + piece->bytes.size() > limit_bytes) {
    return std::nullopt;
  }
  pieces_ += piece->bytes;
  return piece->last ? read_message(std::exchange(pieces_, {})) : message;
}

}  // namespace tw::net
