#include "api/report.hpp"

#include <nlohmann/json.hpp>

namespace hedgerow {

Json figures(const Json& result, const std::vector<File>&) {
  return {{"title", "hedgerow"},
          {"setting", ""},
          {"finding", Json::array()},
          {"notes", result.value("notes", Json::array())},
          {"figures", Json::array()}};
}

std::string report_html(const Json&, const std::vector<File>&) {
  return "<!doctype html>\n<title>hedgerow</title>\n";
}

}  // namespace hedgerow
