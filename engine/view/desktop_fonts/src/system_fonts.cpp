#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <tuple>

#include <tickwork/desktop_fonts/desktop_fonts.hpp>
#include <tickwork/pack/mapped_file.hpp>
#include <tickwork/text/font.hpp>

namespace tw {
namespace {

/// Upright sans-serif fonts come first, and among those the shorter names, which are the plainer.
auto font_preference(const std::filesystem::path& path) {
  const std::string name = path.stem().string();
  const auto says = [&](std::string_view word) { return name.find(word) != std::string::npos; };
  return std::tuple(says("Bold") || says("Italic") || says("Oblique") || says("Light"),
                    !says("Sans"), name.size(), path);
}

std::vector<std::filesystem::path> installed_font_files() {
  namespace fs = std::filesystem;
  std::vector<fs::path> folders{"/usr/share/fonts", "/usr/local/share/fonts"};
  if (const char* home = std::getenv("HOME")) {
    folders.push_back(fs::path(home) / ".local/share/fonts");
    folders.push_back(fs::path(home) / ".fonts");
  }
  if (const char* windows = std::getenv("SystemRoot")) folders = {fs::path(windows) / "Fonts"};
  std::vector<fs::path> files;
  for (const fs::path& folder : folders) {
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                           error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
      const fs::path ending = entry->path().extension();
      if (ending == ".ttf" || ending == ".otf" || ending == ".ttc") files.push_back(entry->path());
    }
  }
  std::ranges::sort(files, {}, font_preference);
  return files;
}

/// Mapped and not read, as most files are only asked whether they have a letter. Null if it fails.
std::shared_ptr<const Font> map_font(const std::filesystem::path& path) {
  Result<MappedFile> file = MappedFile::open(path.string());
  if (!file) return nullptr;
  const auto mapping = std::make_shared<MappedFile>(std::move(*file));
  return open_font(path.string(), std::as_bytes(std::span(mapping->bytes())), mapping)
      .value_or(nullptr);
}

class SystemFontFinder {
public:
  std::shared_ptr<const Font> operator()(char32_t letter) {
    if (letter < U' ') return nullptr;
    if (!files_) files_ = installed_font_files();
    for (std::size_t index = 0; index < files_->size(); ++index) {
      if (index == opened_.size()) opened_.push_back(map_font((*files_)[index]));
      if (opened_[index] && opened_[index]->has(letter)) return opened_[index];
    }
    return nullptr;
  }

private:
  std::optional<std::vector<std::filesystem::path>> files_;
  std::vector<std::shared_ptr<const Font>> opened_;
};

}  // namespace

void fall_back_on_system_fonts(Fonts& fonts) { fonts.set_finder(SystemFontFinder()); }

}  // namespace tw
