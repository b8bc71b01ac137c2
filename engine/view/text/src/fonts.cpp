#include <algorithm>
#include <array>
#include <atomic>
#include <string>
#include <unordered_map>
#include <utility>

#include <tickwork/content/content.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/text/fonts.hpp>

#include "letters.hpp"
#include "pixel_font.hpp"
#include "typesetter.hpp"

namespace tw {
namespace {

using SharedFont = std::shared_ptr<const Font>;

/// Of text, in each of the cache's two generations. A layout takes some 50 times its text's size.
constexpr std::size_t most_cached_bytes = std::size_t{128} << 10U;

std::uint64_t next_font_id() {
  static std::atomic<std::uint64_t> count;
  return ++count;
}

bool has_grapheme(const Font& font, std::u32string_view letters) {
  if (letters.size() == 2) {
    if (const auto both = composed(letters[0], letters[1]); both && font.has(*both)) return true;
  }
  return std::ranges::all_of(
      letters, [&](char32_t letter) { return font.has(letter) || is_invisible(letter); });
}

std::string cache_key(std::string_view text, const TextFormat& format) {
  const std::uint64_t font = format.font.id();
  const std::array numbers{format.size, format.wrap_width, format.cut_width, format.line_height,
                           static_cast<float>(format.align)};
  std::string key(text);
  key.append(reinterpret_cast<const char*>(&font), sizeof font);
  key.append(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
  return key;
}

}  // namespace

Font::Font() : id_(next_font_id()) {}

class Fonts::Implementation {
public:
  const Content* content = nullptr;
  std::unordered_map<std::uint64_t, SharedFont> named{{0, pixel_font()}};
  std::vector<SharedFont> fallbacks;
  Finder finder;

  [[nodiscard]] const FontAsset* asset(Name name) const {
    return content != nullptr ? content->font(name) : nullptr;
  }

  void forget_results() {
    recent_.clear();
    older_.clear();
    substitutes_.clear();
  }

  TextLayout lay_out(std::string_view text, const TextFormat& format) {
    std::string key = cache_key(text, format);
    if (const auto found = recent_.find(key); found != recent_.end()) return found->second;
    const auto old = older_.find(key);
    TextLayout layout = old != older_.end() ? old->second : make_layout(text, format);
    recent_bytes_ += key.size();
    recent_.emplace(std::move(key), layout);
    if (recent_bytes_ > most_cached_bytes) {
      older_ = std::exchange(recent_, {});
      recent_bytes_ = 0;
    }
    return layout;
  }

private:
  Result<SharedFont> open(Name name) {
    if (const auto found = named.find(name.id()); found != named.end()) return found->second;
    if (asset(name) == nullptr) {
      fail("text.unknown_font", {"there is no font named '", name, "'"},
           {content != nullptr ? content->suggest(AssetKind::font, name.text()) : "Add it first."});
    }
    // A copy, as a layout may outlive a reload of the content.
    const auto bytes = std::make_shared<const std::vector<std::byte>>(asset(name)->bytes);
    Result<SharedFont> font = open_font(name.text(), *bytes, bytes);
    if (font) named[name.id()] = *font;
    return font;
  }

  TextLayout make_layout(std::string_view text, const TextFormat& format) {
    const Result<SharedFont> chosen = open(format.font);
    if (!chosen) throw Fault(chosen.error());
    return typeset(text, format, [&](std::u32string_view letters) {
      for (const std::u32string_view needed : {letters, letters.substr(0, 1)}) {
        if (has_grapheme(**chosen, needed)) return *chosen;
        const auto [found, is_new] = substitutes_.try_emplace(std::u32string(needed));
        if (is_new) found->second = find_substitute(needed);
        if (found->second) return found->second;
      }
      return *chosen;
    });
  }

  SharedFont find_substitute(std::u32string_view letters) {
    const auto will_do = [&](const SharedFont& font) {
      return font && has_grapheme(*font, letters);
    };
    if (const auto found = std::ranges::find_if(fallbacks, will_do); found != fallbacks.end()) {
      return *found;
    }
    std::vector<Name> names;
    if (content != nullptr) {
      for (const FontAsset& each : content->fonts()) names.push_back(each.name);
    }
    std::ranges::sort(names, {}, [](Name name) { return name.text(); });
    for (const Name name : names) {
      if (SharedFont font = open(name).value_or(nullptr); will_do(font)) return font;
    }
    if (SharedFont font = finder ? finder(letters.front()) : nullptr; will_do(font)) return font;
    return will_do(pixel_font()) ? pixel_font() : nullptr;
  }

  std::unordered_map<std::string, TextLayout> recent_;
  std::unordered_map<std::string, TextLayout> older_;
  std::size_t recent_bytes_ = 0;
  std::unordered_map<std::u32string, SharedFont> substitutes_;
};

Fonts::Fonts() : implementation_(std::make_unique<Implementation>()) {}
Fonts::Fonts(const Content& content) : Fonts() { implementation_->content = &content; }
Fonts::~Fonts() = default;

void Fonts::add(Name name, std::shared_ptr<const Font> font) {
  TW_ASSERT(font != nullptr, "the font '", name, "' is null");
  implementation_->named[name.id()] = std::move(font);
  implementation_->forget_results();
}

void Fonts::add_fallback(std::shared_ptr<const Font> font) {
  implementation_->fallbacks.push_back(std::move(font));
  implementation_->forget_results();
}

void Fonts::set_finder(Finder finder) {
  implementation_->finder = std::move(finder);
  implementation_->forget_results();
}

bool Fonts::has(Name name) const {
  return implementation_->named.contains(name.id()) || implementation_->asset(name) != nullptr;
}

TextLayout Fonts::lay_out(std::string_view text, const TextFormat& format) {
  return implementation_->lay_out(text, format);
}

}  // namespace tw
