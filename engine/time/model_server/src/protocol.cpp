#include "protocol.hpp"

#include <tickwork/encoding/binary.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/migration/migration.hpp>

namespace tw::serving {
namespace {

constexpr std::uint32_t protocol_version = 1;
constexpr unsigned length_bytes = 4;
constexpr std::size_t piece_bytes = std::size_t{32} << 10U;

}  // namespace

std::string begin_frame(FrameKind kind) { return {static_cast<char>(kind)}; }

void put_refusals(std::string& out, const std::deque<Refused>& refusals) {
  put_varint(out, refusals.size());
  for (const Refused& each : refusals) {
    put_varint(out, each.number);
    put_text(out, each.reason);
  }
}

std::deque<Refused> take_refusals(ByteCursor& in) {
  std::deque<Refused> refusals(in.varint(max_pending_commands));
  for (Refused& each : refusals) each = {in.varint(), std::string(in.text())};
  return refusals;
}

Result<Json> decode_tree(std::string_view bytes) {
  return decode_binary(bytes_of(bytes), {.max_depth = 512});
}

Result<> apply_encoded(modelling::ModelBase& model, std::string_view changes) {
  return decode_tree(changes).and_then([&](const Json& diff) { return model.apply_changes(diff); });
}

std::unique_ptr<CheckedTransport> checked_for(const modelling::RootType& root,
                                              std::unique_ptr<Transport> transport,
                                              std::string password, NetClock clock) {
  const NetIdentity identity{.service = "model",
                             .protocol = protocol_version,
                             .game = std::string(modelling::root_name(root)),
                             .build = modelling::interface_hash(root) + game_save_version()};
  return with_handshake(std::move(transport), {identity, std::move(password)}, std::move(clock));
}

void FrameStream::queue(std::string_view frame) {
  put_fixed(outgoing_, frame.size(), length_bytes);
  outgoing_ += frame;
  queued_total_ += length_bytes + frame.size();
}

void FrameStream::flush(Transport& transport, LinkId link) {
  for (std::size_t at = 0; at < outgoing_.size(); at += piece_bytes) {
    transport.send(link, LinkDelivery::reliable,
                   std::string_view(outgoing_).substr(at, piece_bytes));
  }
  outgoing_ = {};
}

void FrameStream::receive(std::string_view message) {
  incoming_.erase(0, std::exchange(taken_bytes_, 0));
  incoming_ += message;
  received_total_ += message.size();
}

std::optional<std::string> FrameStream::take() {
  ByteCursor in(std::string_view(incoming_).substr(taken_bytes_));
  const std::uint64_t size_bytes = in.fixed(length_bytes);
  overran_ = overran_ || size_bytes > max_frame_bytes_;
  const std::string_view frame = in.take(size_bytes);
  if (!in.ok() || overran_) return std::nullopt;
  taken_bytes_ += length_bytes + size_bytes;
  return std::string(frame);
}

}  // namespace tw::serving
