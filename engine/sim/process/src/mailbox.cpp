#include <algorithm>

#include <tickwork/process/mailbox.hpp>

#include "messaging.hpp"

namespace tw {

Mailbox Mailbox::one_slot() {
  Mailbox mailbox(1);
  mailbox.evicts_ = true;
  return mailbox;
}

void Mailbox::keep_only_newest(const MessageType& type) {
  if (std::ranges::find(newest_only_, type.id, &Name::id) == newest_only_.end()) {
    newest_only_.push_back(Name::intern(type.name));
  }
}

bool Mailbox::put(const Message& message, int priority) {
  const MessageType* type = message.type();
  TW_ASSERT(type != nullptr, "the message is empty");
  Letter letter{.priority = priority, .message = message};
  letter.message.envelope = detail::new_envelope(detail::runtime());

  if (std::ranges::find(newest_only_, type->id, &Name::id) != newest_only_.end()) {
    std::erase_if(letters_, [&](const Letter& each) { return each.message.type() == type; });
  }
  if (evicts_ && !letters_.empty() && letters_.back().priority < priority) letters_.pop_back();
  if (std::ssize(letters_) >= capacity_) {
    // Losing to a rival is what one slot is for, so that is only worth a note.
    world().report(
        evicts_ ? Severity::note : Severity::warning, "process.mailbox_full",
        {"a ", type->name, " was dropped, as the mailbox is full with ", letters_.size()},
        {"Read the mailbox more often, or give it a larger capacity."});
    return false;
  }
  const auto lower = [&](const Letter& each) { return each.priority < priority; };
  letters_.insert(std::ranges::find_if(letters_, lower), letter);
  return true;
}

std::optional<Message> Mailbox::take() {
  if (letters_.empty()) return std::nullopt;
  const Message message = letters_.front().message;
  letters_.erase(letters_.begin());
  return message;
}

const Message* Mailbox::peek() const {
  return letters_.empty() ? nullptr : &letters_.front().message;
}

}  // namespace tw
