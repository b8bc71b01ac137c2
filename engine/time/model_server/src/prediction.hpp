#pragma once

#include <tickwork/model_server/model_client.hpp>

#include "protocol.hpp"

namespace tw::serving {

/// Two copies of a model: the server's, as far as it is known, and that one with this client's
/// unanswered commands on top. Their unverified fields are this client's own.
class Prediction {
public:
  struct Pending {
    std::uint64_t number = 0;
    std::string command;
    /// What it did when it was last run here. Nothing, if that was to refuse.
    std::optional<std::uint64_t> change_hash;
    std::uint64_t first_change_hash = 0;
  };

  explicit Prediction(const modelling::RootType& root);

  Outcome predict(std::string_view command);

  /// Each of these reads a frame of its kind, from after the kind.
  [[nodiscard]] Result<> on_welcome(ByteCursor in);
  [[nodiscard]] Result<> on_changed(ByteCursor in);
  [[nodiscard]] Result<> on_refused(ByteCursor in);
  /// Brings `shown` up to date with those frames, as one change.
  [[nodiscard]] Result<> settle();

  [[nodiscard]] modelling::ModelBase& shown() const { return *shown_; }
  [[nodiscard]] const std::deque<Pending>& pending() const { return pending_; }
  [[nodiscard]] int player() const { return player_; }
  [[nodiscard]] std::uint64_t last_number() const { return last_number_; }

  std::vector<Verdict> verdicts;

private:
  [[nodiscard]] bool is_next(std::uint64_t number) const;
  void conclude(Verdict::Kind kind, std::string_view reason = {});

  const modelling::RootType& root_;
  modelling::ErasedModel confirmed_;
  modelling::ErasedModel shown_;
  std::deque<Pending> pending_;
  int player_ = no_player;
  std::uint64_t last_number_ = 0;
  bool stale_ = false;
};

[[nodiscard]] Diagnostic unreadable_answer();

}  // namespace tw::serving
