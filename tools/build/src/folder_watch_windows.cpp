#ifdef _WIN32

#include <algorithm>
#include <filesystem>

#include <tickwork/files/native_path.hpp>
#include <tickwork/host/windows_pipe.hpp>

#include "folder_watch.hpp"

namespace tw::build {
namespace {

class DirectoryChanges final : public FolderWatch {
public:
  explicit DirectoryChanges(const std::filesystem::path& folder)
      : folder_(CreateFileW(folder.c_str(), FILE_LIST_DIRECTORY,
                            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OVERLAPPED,
                            nullptr)) {
    listen();
  }
  ~DirectoryChanges() override { reading_.cancel(folder_.get()); }

private:
  void listen() {
    constexpr DWORD wanted =
        FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_LAST_WRITE;
    is_complete_ =
        reading_.begin(ReadDirectoryChangesW(folder_.get(), notices_.data(), notices_.size(), TRUE,
                                             wanted, nullptr, &reading_.overlapped, nullptr));
  }

  [[nodiscard]] bool has_notice_of_interest() const {
    for (const std::byte* at = notices_.data();;) {
      const auto& notice = *reinterpret_cast<const FILE_NOTIFY_INFORMATION*>(at);
      const std::filesystem::path path =
          std::wstring_view(notice.FileName, notice.FileNameLength / sizeof(wchar_t));
      if (std::all_of(path.begin(), path.end(),
                      [](const auto& part) { return is_of_interest(part.string()); })) {
        return true;
      }
      if (notice.NextEntryOffset == 0) return false;
      at += notice.NextEntryOffset;
    }
  }

  bool take_changes(int timeout_ms) override {
    const std::array<HANDLE, 2> events = {wake_.get(), reading_.event.get()};
    if (WaitForMultipleObjects(is_complete_ ? 2 : 1, events.data(), FALSE,
                               static_cast<DWORD>(timeout_ms)) != WAIT_OBJECT_0 + 1) {
      return false;
    }
    DWORD size = 0;
    GetOverlappedResult(folder_.get(), &reading_.overlapped, &size, FALSE);
    // With more notices than fit, it gives none.
    const bool has_changed = size == 0 || has_notice_of_interest();
    listen();
    return has_changed;
  }

  void wake() override { SetEvent(wake_.get()); }

  host::Handle folder_;
  host::Handle wake_{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
  host::Transfer reading_;
  alignas(DWORD) std::array<std::byte, 32768> notices_{};
};

}  // namespace

std::unique_ptr<FolderWatch> FolderWatch::of(const std::string& folder) {
  return std::make_unique<DirectoryChanges>(native_path(folder));
}

}  // namespace tw::build

#endif
