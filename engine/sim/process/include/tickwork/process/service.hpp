#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <tickwork/process/handle.hpp>
#include <tickwork/state/value_reader.hpp>
#include <tickwork/state/value_writer.hpp>

namespace tw {

struct NoValue {};

/// A list that processes connect to, each with a value: lights, listeners, things to aim at. A
/// connection ends when its process or the service does. Keep one in a field or a `shared` type.
template <class Value = NoValue>
class Service {
public:
  /// Connecting again replaces the value, and keeps the place in the order.
  void connect(ProcessHandle process, Value value = {}) {
    drop_ended();
    if (Value* connected = find(process)) {
      *connected = std::move(value);
    } else if (process.alive()) {
      connections_.push_back({.process = process, .value = std::move(value)});
    }
  }
  void disconnect(ProcessHandle process) {
    for (Connection& connection : connections_) {
      if (connection.process == process) connection.process = {};
    }
  }

  /// Null if it is not connected. The next `connect` may move the value.
  [[nodiscard]] Value* find(ProcessHandle process) {
    for (Connection& connection : connections_) {
      if (connection.process == process && process.alive()) return &connection.value;
    }
    return nullptr;
  }
  [[nodiscard]] bool connected(ProcessHandle process) const {
    return const_cast<Service*>(this)->find(process) != nullptr;
  }
  [[nodiscard]] std::size_t size() const {
    std::size_t count = 0;
    for (const Connection& connection : connections_) count += connection.process.alive() ? 1 : 0;
    return count;
  }

  /// Calls `visitor(ProcessHandle, const Value&)` in the order of connecting. The visitor may do
  /// anything, even end the service: it works on a copy of the list, and skips the dead.
  template <class Visitor>
  void for_each(Visitor visitor) const {
    for (const Connection& connection : living()) {
      if (connection.process.alive()) visitor(connection.process, connection.value);
    }
  }

  void tw_hash(StateHasher& hasher) const {
    hasher.add(static_cast<std::uint32_t>(size()));
    for (const Connection& connection : connections_) {
      if (connection.process.alive()) hasher.add(connection);
    }
  }
  void tw_write(ValueWriter& writer) const { writer.write(living()); }
  void tw_read(ValueReader& reader, const Json& json) { reader.read(json, connections_); }

private:
  struct Connection {
    ProcessHandle process;
    Value value;

    TW_FIELDS(process, value)
  };

  // An ended connection is invisible from that moment, so its room can be taken back later.
  void drop_ended() {
    std::erase_if(connections_, [](const Connection& each) { return !each.process.alive(); });
  }
  [[nodiscard]] Vector<Connection> living() const {
    Service copy = *this;
    copy.drop_ended();
    return std::move(copy.connections_);
  }

  Vector<Connection> connections_;
};

}  // namespace tw
