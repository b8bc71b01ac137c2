#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include <tickwork/text/text_format.hpp>
#include <tickwork/text/text_layout.hpp>

namespace tw {

class Content;

/// Fonts by name, and the shaping of text with them. Use one on one thread.
///
/// A letter that the chosen font lacks is taken from the first of these that has it: the
/// fallbacks, the project's fonts in the order of their names, the finder's, and the pixel font.
class Fonts {
public:
  /// Gives a font that has the letter, or null. Its answers are kept.
  using Finder = std::function<std::shared_ptr<const Font>(char32_t letter)>;

  Fonts();  ///< With only the pixel font.
  /// With the project's fonts too. `content` must outlive it.
  explicit Fonts(const Content& content);
  ~Fonts();
  Fonts(const Fonts&) = delete;
  Fonts& operator=(const Fonts&) = delete;

  /// Replaces a font of the same name.
  void add(Name name, std::shared_ptr<const Font> font);
  void add_fallback(std::shared_ptr<const Font> font);
  void set_finder(Finder finder);
  [[nodiscard]] bool has(Name name) const;

  /// UTF-8, with '\n' between lines. A malformed byte shows as U+FFFD. Recent results are kept, so
  /// asking every frame costs a look-up. A font that is unknown or unreadable faults.
  [[nodiscard]] TextLayout lay_out(std::string_view text, const TextFormat& format);

private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace tw
