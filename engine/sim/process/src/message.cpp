#include <tickwork/json/json.hpp>
#include <tickwork/process/message.hpp>
#include <tickwork/state/value_reader.hpp>
#include <tickwork/state/value_writer.hpp>

namespace tw {

void Message::tw_hash(StateHasher& hasher) const {
  hasher.add(type_ != nullptr ? type_->id : 0);
  if (type_ == nullptr) return;
  hasher.add(envelope.sender);
  hasher.add(envelope.tick);
  type_->type().hash(hasher, payload());
}

void Message::tw_write(ValueWriter& writer) const {
  if (type_ == nullptr) {
    writer.null();
    return;
  }
  writer.begin_object();
  writer.key("type");
  writer.text(type_->name);
  writer.member("sender", envelope.sender);
  writer.member("tick", envelope.tick);
  writer.key("value");
  writer.write(type_->type(), payload());
  writer.end_object();
}

void Message::tw_read(ValueReader& reader, const Json& json) {
  type_ = nullptr;
  if (json.is_null() || !reader.expect_object(json)) return;
  Name name;
  reader.member(json, "type", name);
  const CatalogueEntry* entry = find_in_catalogue("message", name.id());
  if (entry == nullptr || entry->type().construct == nullptr) {
    reader.error(json, "process.unknown_message", {"the game has no message '", name, "'"},
                 {suggest_from_catalogue("message", name.text())});
    return;
  }
  type_ = static_cast<const MessageType*>(entry->details);
  reader.member(json, "sender", envelope.sender);
  reader.member(json, "tick", envelope.tick);
  entry->type().construct(payload_.data());
  if (const Json* value = json.find("value")) reader.read(entry->type(), *value, payload_.data());
}

}  // namespace tw
