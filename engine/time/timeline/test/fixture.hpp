#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/timeline/random_input.hpp>
#include <tickwork/timeline/session.hpp>

#include "toy_game.hpp"

namespace toy {

using testing::HasSubstr;

/// Ends the test with the diagnostic if there is one.
template <class T>
T must(tw::Result<T> result) {
  if (!result) throw std::runtime_error(to_string(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class T>
std::string code_of(const tw::Result<T>& result) {
  return result ? "success" : result.error().code;
}

inline Range& range() { return tw::shared<Range>(); }

class Fixture : public testing::Test {
protected:
  ~Fixture() override { mischief = nullptr; }

  std::unique_ptr<tw::Session> play(tw::SessionOptions options = {}) {
    return must(tw::Session::play(game, files, std::move(options)));
  }

  std::unique_ptr<tw::Session> replay(std::string_view path, tw::SessionOptions options = {}) {
    return must(
        tw::Session::replay(game, files, must(tw::read_replay(files, path)), std::move(options)));
  }

  /// Gives the hash before the first tick, and after each.
  static std::vector<std::uint64_t> run(tw::Session& session, int ticks, std::uint64_t seed = 1) {
    tw::RandomInput input(content(), seed, 1);
    std::vector<std::uint64_t> hashes{session.world().hash()};
    for (int tick = 0; tick < ticks; ++tick) {
      must(session.advance(input));
      hashes.push_back(session.world().hash());
    }
    return hashes;
  }

  std::vector<std::uint64_t> record(const std::string& path, int ticks, std::uint64_t seed = 1) {
    const auto session = play({.record_path = path});
    std::vector<std::uint64_t> hashes = run(*session, ticks, seed);
    must(session->finish());
    return hashes;
  }

  std::string bytes_at(std::string_view path) { return must(files.read(path, 1U << 24U)); }

  tw::MemoryFileSystem files;
  tw::Game game = make_game();
};

}  // namespace toy
