#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/core/result.hpp>
#include <tickwork/json/json.hpp>

// An importer turns one source file into cooked assets. What it makes must follow from what its
// `Import` gives it and nothing else, since that is all that the cache's key holds. Every path
// here, in places too, is from the project's folder, with '/'.

namespace tw {

inline constexpr std::size_t max_source_bytes = std::size_t{2} << 30U;
inline constexpr int max_source_image_side = 16384;
inline constexpr JsonLimits source_json_limits{.max_size_bytes = max_source_bytes,
                                               .max_depth = 256};

/// What assets are cooked for. Every system reads the same cooked bytes.
struct CookTarget {
  std::string profile = "baseline";  ///< The renderer's.
  bool pixel_art = true;             ///< The project's `view.pixel_art`.
};

struct CookedOutput {
  std::string kind;  ///< One that <tickwork/pack/kinds.hpp> can read: "image", "model".
  std::string name;
  std::string bytes;
};

/// Another asset, which is shipped whenever this one is.
struct AssetReference {
  std::string kind;  ///< Empty for any.
  std::string name;
  std::string path;  ///< Its source file, if it was named by that.
  Place place;
  bool required = true;  ///< False for text that is a reference only if an asset has that name.
};

enum class InputKind : std::uint8_t { bytes, presence, image_size, listing, moves, asset_id };

/// A question that an importer asked, and a hash of the answer. It runs again if that changes.
struct ImportInput {
  InputKind kind = InputKind::bytes;
  std::string path;
  std::uint64_t answer = 0;  ///< 0 for a missing file.
  std::string through;       ///< The file that named this one, if that is not the source.
};

struct ImportResult {
  std::vector<CookedOutput> outputs;
  std::vector<AssetReference> references;
  std::vector<ImportInput> inputs;
  Diagnostics diagnostics;
  Json facts = Json::object();  ///< What `preview` prints: "width", "triangles".

  [[nodiscard]] bool ok() const { return !has_errors(diagnostics); }
};

struct ImageSize {
  int width = 0;
  int height = 0;
};

/// From the header of a PNG or JPEG. Nothing else of it is checked.
[[nodiscard]] std::optional<ImageSize> image_size_in(std::string_view bytes);

/// The files that importers see. A path from which a file has been moved leads to that file.
class SourceFiles {
public:
  virtual ~SourceFiles() = default;

  [[nodiscard]] virtual Result<std::string> read(std::string_view path) = 0;
  [[nodiscard]] virtual bool exists(std::string_view path) = 0;
  /// The paths of the files in and below a folder, in byte order.
  [[nodiscard]] virtual std::vector<std::string> list(std::string_view folder) = 0;
  /// The other paths that this file has or had.
  [[nodiscard]] virtual std::vector<std::string> other_paths(std::string_view /*path*/) {
    return {};
  }
  /// Changes whenever an answer of `other_paths` does.
  [[nodiscard]] virtual std::uint64_t moves_hash() { return 0; }
  /// The name of the asset with this ID, or empty text.
  [[nodiscard]] virtual std::string name_of_id(std::string_view /*id*/) { return {}; }
};

struct ImportSource {
  std::string path;  ///< "art/hero.png"
  std::string name;  ///< "art/hero", or a name that it had before it was moved.
  /// An object: the project's `import` patterns, then art/hero.png.import.json.
  Json settings = Json::object();
  CookTarget target;
};

/// One source on its way through an importer. An error among its problems discards its outputs.
class Import {
public:
  Import(ImportSource source, SourceFiles& files) : source_(std::move(source)), files_(&files) {}

  [[nodiscard]] const std::string& path() const { return source_.path; }
  [[nodiscard]] const std::string& name() const { return source_.name; }
  /// Read it with an `ObjectReader`, and refuse unknown keys.
  [[nodiscard]] const Json& settings() const { return source_.settings; }
  [[nodiscard]] const CookTarget& target() const { return source_.target; }

  /// The source's own bytes. A failure has been reported.
  [[nodiscard]] std::optional<std::string> read_source();
  /// The same, parsed within the stated limits.
  [[nodiscard]] std::optional<Json> read_source_json();

  /// The path of what the file `from` (by default the source) calls `relative`. It takes either
  /// slash, and still finds the file after one of the two has been moved.
  [[nodiscard]] std::string resolve(std::string_view relative, std::string_view from = {});
  /// These four record a dependency, on a missing file too. `through` is the file that named this
  /// one, for reasons such as "common.slang changed, included by lit.slang".
  [[nodiscard]] Result<std::string> read(std::string_view path, std::string_view through = {});
  [[nodiscard]] bool exists(std::string_view path);
  [[nodiscard]] std::vector<std::string> list(std::string_view folder);
  /// Depends on the size alone, so repainting the image does not run this importer again.
  [[nodiscard]] std::optional<ImageSize> image_size(std::string_view path);
  /// The asset's name for "id:0123456789abcdef", or empty text if none has that ID.
  [[nodiscard]] std::string name_of_id(std::string_view reference);

  /// Ships the file at `path` through its own importer, and returns the name to look it up by. The
  /// cooker reports it at `place` if it is missing.
  std::string refer_to_file(std::string_view kind, std::string_view path, Place place = {});
  void refer_to(AssetReference reference);

  /// The asset that bears the source's name. There may be one of each kind.
  void add_output(std::string_view kind, std::string bytes);
  /// A further asset. Returns its name, "<name>/<part>".
  std::string add_part(std::string_view kind, std::string_view part, std::string bytes);
  void set_fact(std::string_view key, Json value);

  /// A problem with no file is placed in the source.
  void report(Diagnostic problem) { result_.diagnostics.push_back(std::move(problem)); }
  [[nodiscard]] Diagnostics& problems() { return result_.diagnostics; }
  [[nodiscard]] bool ok() const { return result_.ok(); }

  [[nodiscard]] ImportResult finish() &&;

private:
  void record(ImportInput input);

  ImportSource source_;
  SourceFiles* files_;
  ImportResult result_;
};

struct Importer {
  std::string_view name;  ///< "image"
  int version = 1;        ///< Raise it whenever the same input would give other output.
  /// In lower case, with the dot. Of all importers' the longest that fits a file wins.
  std::span<const std::string_view> extensions;
  /// Of files that it reads which are no assets themselves (".bin"), so that they can be moved too.
  std::span<const std::string_view> part_extensions;
  std::string_view step_kind = "cook";  ///< Or "shader".

  /// Set one of these two. A batch is for a tool that is slow to start.
  void (*run)(Import& import) = nullptr;
  void (*run_batch)(std::span<Import> imports) = nullptr;
  /// Optional, and quick: names the references, and reads the other files, that `run` would, so
  /// that what is missing is reported before any work starts. If `run` is quick, name it here too,
  /// and it runs only once.
  void (*scan)(Import& import) = nullptr;
  /// Optional: names an outside tool and its version, for the cache's key. Every build that has a
  /// source of this importer calls it, so it must be quick.
  std::string (*tool_version)() = nullptr;
  /// Optional, and quick: true for the text of a plain .json file that is this importer's, and not
  /// the game's own data.
  bool (*claims_json)(std::string_view text) = nullptr;
};

using Importers = std::span<const Importer* const>;

struct ImporterMatch {
  const Importer* importer = nullptr;
  std::string_view name;  ///< The path without the extension.
};

/// The importer is null if none takes this file.
[[nodiscard]] ImporterMatch find_importer(Importers importers, std::string_view path);

/// The one that claims a plain .json file with this text, or null.
[[nodiscard]] const Importer* find_claimant(Importers importers, std::string_view text);

/// Calls `run` or `run_batch`, whichever it has, and turns an exception into a problem.
void run_importer(const Importer& importer, std::span<Import> imports);

/// The `answer` of an input, from what `SourceFiles` gave.
[[nodiscard]] std::uint64_t answer_for_bytes(std::string_view bytes);
[[nodiscard]] std::uint64_t answer_for_size(std::optional<ImageSize> size);
[[nodiscard]] std::uint64_t answer_for_listing(std::span<const std::string> paths);

}  // namespace tw
