#pragma once

#include <string>
#include <vector>

namespace tw {

struct McpOptions {
  std::string project;                      ///< A full path, like the next.
  std::vector<std::string> import_folders;  ///< The only others that may be read.
};

/// Speaks the Model Context Protocol on the standard streams, until the input ends or the program
/// is interrupted. From then on, whatever else is printed goes to standard error.
void serve_mcp(const McpOptions& options);

}  // namespace tw
