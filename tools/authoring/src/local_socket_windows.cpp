#ifdef _WIN32

#include <system_error>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/host/windows_pipe.hpp>
// These need windows.h first.
#include <aclapi.h>
#include <sddl.h>

#include "local_socket.hpp"

// A named pipe that only its user may open, whose name is kept in a file.

namespace tw::authoring {
namespace {

using host::Handle;

std::string text_of_user(PSID user) {
  char* text = nullptr;
  if (ConvertSidToStringSidA(user, &text) == 0) return "";
  const std::unique_ptr<char, decltype(&LocalFree)> owned(text, LocalFree);
  return text;
}

std::string this_user() {
  HANDLE token = nullptr;
  OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token);
  alignas(TOKEN_USER) std::array<std::byte, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> answer{};
  DWORD size = 0;
  if (GetTokenInformation(Handle(token).get(), TokenUser, answer.data(), answer.size(), &size) == 0)
    return "";
  return text_of_user(reinterpret_cast<TOKEN_USER*>(answer.data())->User.Sid);
}

/// Another user may take the name of a pipe whose program has ended.
bool is_of_this_user(HANDLE pipe) {
  PSID owner = nullptr;
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  if (GetSecurityInfo(pipe, SE_KERNEL_OBJECT, OWNER_SECURITY_INFORMATION, &owner, nullptr, nullptr,
                      nullptr, &descriptor) != ERROR_SUCCESS) {
    return false;
  }
  const std::unique_ptr<void, decltype(&LocalFree)> owned(descriptor, LocalFree);
  return owner != nullptr && text_of_user(owner) == this_user();
}

class PipeSocket final : public LocalSocket {
public:
  explicit PipeSocket(Handle handle) : pipe_(std::move(handle)) {}

private:
  bool receive(std::string& text, int timeout_ms) override {
    if (!pipe_.read_some(text) && !pipe_.has_ended()) {
      WaitForSingleObject(pipe_.read_event(), static_cast<DWORD>(timeout_ms));
      pipe_.read_some(text);
    }
    return !pipe_.has_ended();
  }

  void send(std::string text) override {
    for (pipe_.write_some(text); !text.empty(); pipe_.write_some(text)) {
      WaitForSingleObject(pipe_.write_event(), INFINITE);
    }
  }

  host::Pipe pipe_;
};

class PipeListener final : public LocalListener {
public:
  ~PipeListener() override { connecting_.cancel(next_.get()); }

  /// Each guest takes an instance of the pipe, so one is always kept ready for the next.
  bool make_instance(DWORD flags) {
    constexpr DWORD buffer_bytes = 65536;
    const std::string user = this_user();
    const std::string rights = concat({"O:", user, "D:P(A;;GA;;;", user, ")"});
    SECURITY_ATTRIBUTES security{.nLength = sizeof security};
    if (ConvertStringSecurityDescriptorToSecurityDescriptorA(
            rights.c_str(), SDDL_REVISION_1, &security.lpSecurityDescriptor, nullptr) == 0) {
      return false;
    }
    next_ = Handle(CreateNamedPipeA(name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | flags,
                                    PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES,
                                    buffer_bytes, buffer_bytes, 0, &security));
    LocalFree(security.lpSecurityDescriptor);
    return static_cast<bool>(next_);
  }

  std::unique_ptr<LocalSocket> accept(int timeout_ms) override {
    // If it fails at once, a guest has come already.
    const bool must_wait = connecting_.is_pending || connecting_.begin(ConnectNamedPipe(
                                                         next_.get(), &connecting_.overlapped));
    if (must_wait && WaitForSingleObject(connecting_.event.get(), timeout_ms) != WAIT_OBJECT_0) {
      return nullptr;
    }
    connecting_.is_pending = false;
    auto guest = next_ ? std::make_unique<PipeSocket>(std::move(next_)) : nullptr;
    if (!make_instance(0)) Sleep(timeout_ms);
    return guest;
  }

  const std::string name = host::fresh_pipe_name();

private:
  Handle next_;
  host::Transfer connecting_;
};

}  // namespace

Result<std::unique_ptr<LocalListener>> LocalListener::listen(const std::string& folder) {
  auto listener = std::make_unique<PipeListener>();
  if (!listener->make_instance(FILE_FLAG_FIRST_PIPE_INSTANCE)) {
    const auto error = static_cast<int>(GetLastError());
    return failure(cannot_listen(folder, std::system_category().message(error)));
  }
  FileSystem& files = real_file_system();
  const Result<> noted = files.create_folders(folder).and_then(
      [&] { return files.write_atomically(folder + "/pipe", listener->name); });
  if (!noted) return failure(cannot_listen(folder, noted.error().message));
  return listener;
}

std::unique_ptr<LocalSocket> LocalSocket::connect(const std::string& folder) {
  const std::string name = real_file_system().read(folder + "/pipe", 256).value_or("");
  // The file may have come with the project, and must not send us to a file or another machine.
  constexpr std::string_view start = R"(\\.\pipe\tickwork-)";
  if (!name.starts_with(start) ||
      name.find_first_not_of("0123456789-", start.size()) != std::string::npos) {
    return nullptr;
  }
  Handle pipe(CreateFileA(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING,
                          FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_ANONYMOUS,
                          nullptr));
  if (!pipe || !is_of_this_user(pipe.get())) return nullptr;
  return std::make_unique<PipeSocket>(std::move(pipe));
}

}  // namespace tw::authoring

#endif
