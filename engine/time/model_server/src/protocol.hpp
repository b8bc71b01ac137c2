#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include <tickwork/core/bytes.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/model/erased_model.hpp>
#include <tickwork/transport/handshake.hpp>

namespace tw::serving {

/// Each frame starts with its kind. Numbers are varints, and hashes take 8 bytes.
enum class FrameKind : std::uint8_t {
  hello,    ///< To the server: account, secret.
  submit,   ///< To the server: the command's number, and the command.
  heard,    ///< To the server: how many bytes have arrived in all.
  welcome,  ///< Player, the account's last number, its latest refusals, the verified state.
  changed,  ///< Player, the command's number, its change hash, the verified diff.
  refused,  ///< The command's number, and the reason.
};

inline constexpr std::size_t max_account_bytes = 128;
inline constexpr std::size_t max_pending_commands = 256;
inline constexpr std::size_t max_state_bytes = std::size_t{256} << 20U;

struct Refused {
  std::uint64_t number = 0;
  std::string reason;
};

[[nodiscard]] std::string begin_frame(FrameKind kind);
void put_refusals(std::string& out, const std::deque<Refused>& refusals);
[[nodiscard]] std::deque<Refused> take_refusals(ByteCursor& in);

[[nodiscard]] Result<Json> decode_tree(std::string_view bytes);
[[nodiscard]] Result<> apply_encoded(modelling::ModelBase& model, std::string_view changes);

[[nodiscard]] std::unique_ptr<CheckedTransport> checked_for(const modelling::RootType& root,
                                                            std::unique_ptr<Transport> transport,
                                                            std::string password, NetClock clock);

/// Frames of any length, over a link's reliable messages.
class FrameStream {
public:
  explicit FrameStream(std::size_t max_frame_bytes) : max_frame_bytes_(max_frame_bytes) {}

  /// Nothing leaves until `flush`.
  void queue(std::string_view frame);
  void flush(Transport& transport, LinkId link);
  /// Take every frame before adding more.
  void receive(std::string_view message);
  [[nodiscard]] std::optional<std::string> take();

  /// Whether the other side announced a frame past the limit.
  [[nodiscard]] bool overran() const { return overran_; }
  [[nodiscard]] std::uint64_t queued_total() const { return queued_total_; }
  [[nodiscard]] std::uint64_t received_total() const { return received_total_; }

private:
  std::size_t max_frame_bytes_;
  std::string outgoing_;
  std::string incoming_;
  std::size_t taken_bytes_ = 0;
  std::uint64_t queued_total_ = 0;
  std::uint64_t received_total_ = 0;
  bool overran_ = false;
};

}  // namespace tw::serving
