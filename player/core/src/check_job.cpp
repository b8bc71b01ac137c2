#include <tickwork/entity/scene.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/script_host/script_host.hpp>

#include "host.hpp"

namespace tw {

Result<> check_job(const Host& host) {
  Console& console = host.console;
  console.report(check_scenes(host.content));
  if (host.frontend != nullptr && host.frontend->check != nullptr) {
    console.report(host.frontend->check(host.content));
    console.check(check_view_scripts(host.content));
  }
  const std::string tests = join_path(host.options.project, "tests");
  for (const std::string& name : files_under(host.files, tests)) {
    const std::string path = join_path(tests, name);
    if (name.ends_with(".input")) console.report(read_script(host, path).problems);
    if (name.ends_with(".twreplay")) console.check(read_replay(host.files, path));
  }
  if (!console.failed()) console.say({host.content.settings.name, " has no errors"});
  return {};
}

}  // namespace tw
