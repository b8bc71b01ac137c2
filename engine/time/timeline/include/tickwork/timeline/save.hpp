#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <tickwork/files/file_system.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/timeline/game.hpp>

namespace tw {

inline constexpr std::uint32_t save_format = 1;
inline constexpr JsonLimits save_limits{.max_size_bytes = std::size_t{96} << 20U};

enum class SaveForm : std::uint8_t { binary, json };

struct Save {
  Fingerprint game;  ///< Without its actions.
  int version = 1;   ///< The game's own, which its migrations count.
  Json state;        ///< As `World::to_json` gave it.
};

[[nodiscard]] Result<std::string> encode_save(const World& world, const Fingerprint& game,
                                              SaveForm form);
/// Reads either form, whoever made it, and runs no migration. `path` is only a label.
[[nodiscard]] Result<Save> decode_save(std::string_view bytes, std::string_view path);
/// Even one that is damaged.
[[nodiscard]] bool looks_like_save(std::string_view bytes);
/// Refuses the saves of other and of newer games, and migrates the rest.
[[nodiscard]] Result<> load_save(World& world, const Fingerprint& game, std::string_view bytes,
                                 std::string_view path);

/// Atomically, making the folder if need be. A path that ends in ".json" gets JSON.
[[nodiscard]] Result<> write_save(FileSystem& files, std::string_view path, const World& world,
                                  const Fingerprint& game);
/// Never gives empty text.
[[nodiscard]] Result<std::string> read_save_bytes(FileSystem& files, std::string_view path);

}  // namespace tw
