#include <exception>
#include <utility>

#include <tickwork/state/current_world.hpp>
#include <tickwork/state/world.hpp>

namespace tw {
namespace {

constexpr std::size_t kept_report_limit = 100;

std::optional<Diagnostic> diagnose(void (*body)(void*), void* context) {
  try {
    body(context);
    return std::nullopt;
  } catch (const Fault& fault) {
    return fault.diagnostic();
  } catch (const std::exception& error) {
    return Diagnostic{.code = "world.exception",
                      .message = concat({"an exception was thrown: ", error.what()})};
  } catch (...) {
    return Diagnostic{.code = "world.exception",
                      .message = "an exception of an unknown type was thrown"};
  }
}

}  // namespace

Result<> World::guarded(void (*body)(void*), void* context) {
  const WorldScope scope(*this);
  forgive();
  heap_use_.reset();
  std::optional<Diagnostic> problem = diagnose(body, context);
  if (problem) {
    problem->message = when_and_where(blamed_hook_) + problem->message;
  } else if (heap_use_) {
    problem = std::exchange(heap_use_, std::nullopt);
  } else {
    return {};
  }
  root_->broken = true;
  return failure(std::move(*problem));
}

std::string World::when_and_where(std::string_view hook) const {
  if (!stepping()) return hook.empty() ? std::string() : concat({"in ", hook, ": "});
  return concat({"tick ", tick(), hook.empty() ? "" : ", in ", hook, ": "});
}

void World::blame(const Hook& hook) {
  const AllowHeap allow;
  if (blamed_hook_.empty()) blamed_hook_ = to_string(hook);
}

void World::forgive() {
  if (heap_use_hook_ == blamed_hook_) heap_use_.reset();
  blamed_hook_.clear();
}

void World::on_heap_allocation(std::size_t size_bytes) noexcept {
  ++heap_allocation_count_;
  if (heap_policy_ != HeapPolicy::fail || heap_use_) return;
  heap_use_hook_ = running_hook_ != nullptr ? to_string(*running_hook_) : std::string();
  heap_use_ = Diagnostic{
      .code = "world.heap",
      .message = concat({when_and_where(heap_use_hook_), size_bytes,
                         " bytes were taken from the heap, which a snapshot does not hold"}),
      .remedy =
          "Use tw::Vector, tw::String and tw::Map in place of the std containers, and handles in "
          "place of new, std::function and smart pointers."};
}

void World::report(Severity severity, std::string_view code, TextPieces message,
                   TextPieces remedy) {
  const AllowHeap allow;
  if (reports_.size() == kept_report_limit) {
    ++unkept_report_count_;
    return;
  }
  const std::string hook = running_hook_ != nullptr ? to_string(*running_hook_) : std::string();
  reports_.push_back({.severity = severity,
                      .code = std::string(code),
                      .message = when_and_where(hook) + concat(message),
                      .remedy = concat(remedy)});
}

Diagnostics World::take_reports() {
  if (unkept_report_count_ != 0) {
    reports_.push_back(
        {.severity = Severity::note,
         .code = "world.more_reports",
         .message = concat({std::exchange(unkept_report_count_, 0), " more were left out"})});
  }
  return std::exchange(reports_, {});
}

}  // namespace tw
