#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <tickwork/process/message.hpp>

namespace tw {

/// Messages that a process reads when it likes, by priority and then by age. Give the process a
/// field named `mailbox`, and others can `mail` it.
class Mailbox {
public:
  explicit Mailbox(int capacity = 16) : capacity_(capacity) {}
  /// Holds one message, which a higher priority evicts.
  [[nodiscard]] static Mailbox one_slot();

  /// From now on, a new `M` replaces the one that is waiting.
  template <class M>
  void keep_only_newest() {
    keep_only_newest(detail::message_type<M>);
  }

  /// False, with a report, if there is no room.
  bool put(const Message& message, int priority = 0);
  [[nodiscard]] std::optional<Message> take();
  /// What `take` would give, or null.
  [[nodiscard]] const Message* peek() const;
  [[nodiscard]] std::size_t size() const { return letters_.size(); }
  [[nodiscard]] bool empty() const { return letters_.empty(); }
  void clear() { letters_.clear(); }

  TW_FIELDS(capacity_, evicts_, newest_only_, letters_)

private:
  struct Letter {
    int priority = 0;
    Message message;

    TW_FIELDS(priority, message)
  };

  void keep_only_newest(const MessageType& type);

  int capacity_;
  bool evicts_ = false;
  Vector<Name> newest_only_;
  Vector<Letter> letters_;
};

}  // namespace tw
