#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/import_data/importers.hpp>
#include <tickwork/pack/cooked.hpp>
#include <tickwork/project/common_values.hpp>

#include "sheet_file.hpp"

namespace tw {
namespace {

constexpr std::string_view sheet_extensions[] = {".sheet.json"};

/// The first of these that is there: the image of the name by which the sheet was reached, which
/// differs from its own once it has been moved, and the image beside it.
std::string image_of_same_name(Import& import) {
  const std::string_view own_name =
      std::string_view(import.path()).substr(0, import.path().size() - sheet_extensions[0].size());
  for (const std::string_view extension : {".png", ".PNG", ".jpg", ".jpeg", ".JPG"}) {
    for (const std::string_view name : {std::string_view(import.name()), own_name}) {
      std::string path = concat({name, extension});
      if (import.exists(path)) return path;
    }
    std::string left_behind = import.resolve(concat({file_name(own_name), extension}));
    if (import.exists(left_behind)) return left_behind;
  }
  return concat({own_name, ".png"});
}

void import_sheet(Import& import) {
  const std::optional<Json> file = import.read_source_json();
  if (!file) return;
  const Json* named = file->find("image");
  std::optional<Name> given;
  if (named != nullptr) {
    given = report(read_name(*named, "image"), import.problems());
    if (!given) return;
  }
  const std::string path = given ? import.resolve(given->text()) : image_of_same_name(import);
  const Place place = (named != nullptr ? named : &*file)->place();
  const std::string image = import.refer_to_file("image", path, place);
  if (const std::optional<ImageSize> size = import.image_size(path)) {
    const ImageAsset measured{Name::intern(image), size->width, size->height};
    import.add_output("sheet", write_cooked(read_sheet_file(*file, measured, import.problems())));
  } else if (import.exists(path)) {
    import.report({.code = "sheet.bad_image",
                   .message = concat({"the sheet's image '", path, "' is not a PNG or JPEG"}),
                   .remedy = "Export it again, or restore it from version control.",
                   .place = place});
  }
}

}  // namespace

const Importer sheet_importer{
    .name = "sheet", .extensions = sheet_extensions, .run = import_sheet, .scan = import_sheet};

}  // namespace tw
