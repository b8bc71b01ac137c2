#pragma once

#include "schema_walk.hpp"

namespace tw::editing {

/// Takes the walk's path one step further, to the end of its scope.
class SchemaWalk::Inside {
public:
  Inside(SchemaWalk& walk, const std::string& key) : path_(walk.path_) { path_.push_back({key}); }
  Inside(SchemaWalk& walk, std::size_t index) : path_(walk.path_) { path_.push_back({"", index}); }
  ~Inside() { path_.pop_back(); }
  Inside(const Inside&) = delete;
  Inside& operator=(const Inside&) = delete;

private:
  ValuePath& path_;
};

}  // namespace tw::editing
