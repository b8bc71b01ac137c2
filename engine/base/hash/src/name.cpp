#include <mutex>
#include <string>
#include <unordered_map>

#include <tickwork/core/fault.hpp>
#include <tickwork/core/heap_watch.hpp>
#include <tickwork/hash/name.hpp>

namespace tw {

Name Name::intern(std::string_view text) {
  if (text.empty()) return {};
  const AllowHeap allow;
  static std::mutex mutex;
  // Never destroyed, so a name stays readable during the program's exit.
  static auto* const spellings = new std::unordered_map<std::uint64_t, std::string>;

  const std::uint64_t id = name_id(text);
  const std::scoped_lock lock(mutex);
  const std::string& kept = spellings->try_emplace(id, text).first->second;
  if (kept != text) {
    fail("name.collision", {"the names '", text, "' and '", kept, "' have the same ID"},
         {"Rename one of them."});
  }
  return {id, kept.c_str()};
}

}  // namespace tw
