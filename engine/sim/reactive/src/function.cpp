#include <tickwork/core/fault.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/reactive/function.hpp>
#include <tickwork/state/describe.hpp>
#include <tickwork/state/value_reader.hpp>
#include <tickwork/state/value_writer.hpp>

namespace tw::detail {

void AnyFunction::fail_empty() {
  fail("function.empty", {"a Function that holds none was called"},
       {"Set it with tw::function<&name>, or test it first."});
}

void AnyFunction::tw_hash(StateHasher& hasher) const {
  hasher.add(entry_ != nullptr ? entry_->id : std::uint64_t{0});
}

void AnyFunction::tw_write(ValueWriter& writer) const {
  entry_ != nullptr ? writer.text(entry_->name) : writer.null();
}

void AnyFunction::read(ValueReader& reader, const Json& json, const void* signature) {
  entry_ = nullptr;
  if (json.is_null()) return;
  if (!json.is_string()) return reader.wrong_type(json, "a function's name, or null");
  const CatalogueEntry* found = find_in_catalogue("function", json.as_string());
  if (found == nullptr) {
    reader.error(json, "function.unknown", {"the game has no function '", json.as_string(), "'"},
                 {suggest_from_catalogue("function", json.as_string()),
                  " One that only files name needs TW_FUNCTION."});
  } else if (static_cast<const FunctionType*>(found->details)->signature != signature) {
    reader.error(json, "function.signature",
                 {"the function '", found->name, "' does not take and return what '",
                  reader.label(), "' needs"});
  } else {
    entry_ = found;
  }
}

}  // namespace tw::detail
