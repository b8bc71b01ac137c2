#pragma once

#include <csignal>
#include <cstdio>
#include <vector>

#include <unistd.h>

#include <tickwork/importers/importers.hpp>
#include <tickwork/pack/cooked.hpp>

namespace tw::test {

/// A file that says "crash" or "hang" does that. One that says "read PATH" stands for that file.
inline std::string expand(Import& import, const std::string& path, const std::string& through) {
  const Result<std::string> text = import.read(path, through);
  if (!text) import.report(text.error());
  std::string said = text.value_or("");
  if (said == "crash") {
    std::fputs("last words\n", stderr);
    std::raise(SIGKILL);
  }
  while (said == "hang") ::pause();
  return said.starts_with("read ") ? expand(import, import.resolve(said.substr(5), path), path)
                                   : said;
}

inline void import_notes(std::span<Import> imports) {
  for (Import& import : imports) {
    import.add_output("data", write_cooked_json(expand(import, import.path(), ""), import.path()));
  }
}

inline constexpr std::string_view note_extensions[] = {".note"};
inline constexpr std::string_view note_parts[] = {".part"};
inline constexpr Importer note_importer{.name = "note",
                                        .extensions = note_extensions,
                                        .part_extensions = note_parts,
                                        .step_kind = "shader",
                                        .run_batch = import_notes};

inline std::vector<const Importer*> test_importers() {
  std::vector<const Importer*> importers(all_importers().begin(), all_importers().end());
  importers.push_back(&note_importer);
  return importers;
}

}  // namespace tw::test
