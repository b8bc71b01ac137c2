#include "destination.hpp"

#include <algorithm>
#include <array>
#include <thread>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/disk.hpp>

#include "package_listing.hpp"
#include "zip_archive.hpp"

namespace tw::build {
namespace {

constexpr std::array destination_folders = {&Destination::folder, &Destination::symbols,
                                            &Destination::installer};

[[noreturn]] void refuse_foreign(const std::string& path) {
  throw Fault({.code = "package.not_ours",
               .message = "something is here that Tickwork did not make, so it is not replaced",
               .remedy = "Name a new or empty folder with --out, or move this away.",
               .place = {.file = path},
               .step = "package"});
}

void require_idle(const std::string& path) {
  // A child that is just being started holds all of our files open for a moment.
  for (int attempt = 0; attempt < 5; ++attempt) {
    if (!host::is_busy(path)) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  throw Fault({.code = "package.busy",
               .message = "this file is in use, so the package is not replaced",
               .remedy = "Close the game or whatever has it open, or name another --out.",
               .place = {.file = path},
               .step = "package"});
}

void require_own_folder(Disk& disk, const std::string& folder) {
  const FileKind kind = disk.info(folder).kind;
  if (kind == FileKind::missing) return;
  if (kind == FileKind::folder && must(disk.list(folder)).empty()) return;
  if (!read_listing(disk, folder)) refuse_foreign(folder);
}

}  // namespace

Destination Destination::of(const Job& job, std::string_view name, bool has_installer) {
  const BuildRequest& request = job.request;
  const std::string folder =
      request.out.empty() ? concat({job.work_folder, "/packages/", name, "-", request.target, "-",
                                    request.config, request.headless ? "-headless" : ""})
                          : host::real_path(request.out);
  return {.folder = folder,
          .zip = request.zip ? folder + ".zip" : "",
          .symbols = request.symbols != SymbolLevel::none ? folder + ".symbols" : "",
          .installer = has_installer ? folder + ".installer" : ""};
}

void Destination::require_ours(Disk& disk) const {
  for (const auto part : destination_folders) {
    if (!(this->*part).empty()) require_own_folder(disk, this->*part);
  }
  if (!zip.empty() && disk.exists(zip) && !is_our_zip(zip)) refuse_foreign(zip);
}

void Destination::require_replaceable(Disk& disk) const {
  require_ours(disk);
  if (!zip.empty()) require_idle(zip);
  for (const auto& [file, hash] : read_listing(disk, folder).value_or(Listing())) {
    if (is_inner_path(file)) require_idle(join_path(folder, file));
  }
}

Destination Destination::stage(Publication& publication) const {
  Destination staged;
  // The game itself last, so that whoever sees it new finds the rest new too.
  for (const auto part :
       {&Destination::symbols, &Destination::installer, &Destination::zip, &Destination::folder}) {
    if (!(this->*part).empty()) staged.*part = publication.stage(this->*part);
  }
  return staged;
}

void Destination::prepare_handover(Disk& disk, const Destination& staged) const {
  require_replaceable(disk);
  if (!zip.empty()) must(disk.sync_all(staged.zip));
  for (const auto part : destination_folders) {
    const std::string& old_folder = this->*part;
    if (old_folder.empty()) continue;
    must(disk.sync_all(staged.*part));
    const Listing ours = read_listing(disk, old_folder).value_or(Listing());
    for (const std::string& file : files_in(old_folder)) {
      if (file == listing_name || ours.contains(file)) continue;
      const std::string kept = join_path(staged.*part, file);
      if (disk.exists(kept)) refuse_foreign(join_path(old_folder, file));
      must(disk.link(join_path(old_folder, file), kept));
    }
  }
}

void Destination::describe(BuildReport& report) const {
  report.folder = folder;
  report.content = folder + "/content";
  report.zip = zip;
  report.symbols = symbols;
  report.installer = installer;
}

}  // namespace tw::build
