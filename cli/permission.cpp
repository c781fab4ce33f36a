#include <unistd.h>

#include <boost/algorithm/string/case_conv.hpp>

#include <iostream>
#include <map>
#include <mutex>

#include "cli/command.hpp"
#include "framework/output/text_table.hpp"

namespace hedgerow::cli {
namespace {

/// Asks at the terminal, once for each deed.
bool ask_user(const std::string& deed) {
  static std::mutex mutex;
  static std::map<std::string, bool> allowed;
  static bool all_allowed = false;
  const std::scoped_lock lock(mutex);
  if (allowed.contains(deed)) return allowed.at(deed);
  if (all_allowed) return true;
  fmt::print(stderr,
             "The scenario wants to {}.\nThat code can do anything that you can. Allow it? [yes/NO/all] ",
             printable(deed));
  std::string answer;
  std::getline(std::cin, answer);
  boost::to_lower(answer);
  all_allowed = answer == "a" || answer == "all";
  return allowed[deed] = all_allowed || answer == "y" || answer == "yes";
}

}  // namespace

Registry Arguments::registry(const Scenario& scenario) const {
  if (allow_code) return registry_for(scenario, hedgerow::allow_code);
  const bool attended = isatty(STDIN_FILENO) != 0 && isatty(STDERR_FILENO) != 0;
  return registry_for(scenario, attended ? ask_user : Permission{});
}

}  // namespace hedgerow::cli
