#include <algorithm>
#include <exception>

#include <tickwork/core/text.hpp>
#include <tickwork/importer/importer.hpp>

namespace tw {
namespace {

bool has_extension(std::string_view path, std::string_view extension) {
  const auto lowered = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  };
  return path.size() > extension.size() &&
         std::ranges::equal(path.substr(path.size() - extension.size()), extension, {}, lowered);
}

Diagnostic thrown_by(const Importer& importer, const std::exception& error) {
  return {.code = "import.failed",
          .message = concat({"the ", importer.name, " importer failed: ", error.what()}),
          .remedy = "Export the file again. If other programs read it, report this as a bug."};
}

}  // namespace

ImporterMatch find_importer(Importers importers, std::string_view path) {
  ImporterMatch best{.name = path};
  for (const Importer* importer : importers) {
    for (const std::string_view extension : importer->extensions) {
      if (has_extension(path, extension) && path.size() - extension.size() < best.name.size()) {
        best = {importer, path.substr(0, path.size() - extension.size())};
      }
    }
  }
  return best;
}

const Importer* find_claimant(Importers importers, std::string_view text) {
  for (const Importer* importer : importers) {
    if (importer->claims_json != nullptr && importer->claims_json(text)) return importer;
  }
  return nullptr;
}

void run_importer(const Importer& importer, std::span<Import> imports) {
  if (importer.run_batch != nullptr) {
    try {
      importer.run_batch(imports);
    } catch (const std::exception& error) {
      for (Import& import : imports) import.report(thrown_by(importer, error));
    }
    return;
  }
  for (Import& import : imports) {
    try {
      importer.run(import);
    } catch (const std::exception& error) {
      import.report(thrown_by(importer, error));
    }
  }
}

}  // namespace tw
