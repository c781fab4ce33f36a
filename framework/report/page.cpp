#include "framework/report/page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "framework/report/embedded.hpp"

namespace hedgerow::report {
namespace {

// The policy forbids every request, whatever the page holds.
constexpr std::string_view skeleton = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
<header>
<h1>{title}</h1>
<p class="setting">{setting}</p>
<p class="finding">{finding}</p>
{notes}</header>
<main>
{figures}</main>
<footer>
<h2>To repeat this study</h2>
{repeat}
</footer>
<script type="application/json" id="specs">{specs}</script>
<script>{plotly}</script>
<script>{script}</script>
</html>
)";

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text)
    safe += letter == '<'   ? "&lt;"
            : letter == '>' ? "&gt;"
            : letter == '&' ? "&amp;"
            : letter == '"' ? "&quot;"
                            : std::string(1, letter);
  return safe;
}

std::string compact(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// A list of objects, such as the agents, has a line for each.
std::string value_text(const Json& value) {
  if (!value.is_array() || value.empty() || !value[0].is_object()) return compact(value);
  Names items(value.size());
  std::ranges::transform(value, items.begin(), compact);
  return fmt::format("[\n    {}\n  ]", fmt::join(items, ",\n    "));
}

std::string figure_html(const Figure& figure) {
  return fmt::format(
      R"(<figure{} data-name="{}"><div class="heading"><h2>{}</h2><button>Save SVG</button></div>)"
      R"(<div class="plot" style="height: {}px"></div><figcaption>{}</figcaption></figure>)"
      "\n",
      figure.wide ? R"( class="wide")" : "", escaped(figure.name), escaped(figure.title),
      figure.spec.at("layout").at("height").get<int>(), escaped(figure.caption));
}

std::string repeat_html(const Report& report, const Json& scenario, std::string_view version) {
  const std::string start =
      fmt::format("<p>With hedgerow {}, run <code>hedgerow {}", escaped(version), escaped(report.command));
  if (!scenario.is_object()) return start + "</code> on the same file.</p>";
  Names lines;
  for (const auto& entry : scenario.items())
    lines.push_back(fmt::format("  {}: {}", compact(entry.key()), value_text(entry.value())));
  return fmt::format(
      "{} scenario.json</code> on this scenario{}. Any paths in it start from the original's "
      "folder.</p>\n<pre id=\"scenario\">{{\n{}\n}}</pre>\n<button id=\"save\">Save "
      "scenario.json</button>",
      start, report.command == "sweep" ? "" : ", which has its defaults filled in",
      escaped(fmt::format("{}", fmt::join(lines, ",\n"))));
}

}  // namespace

std::string page(const Report& report, const Json& scenario, std::string_view version) {
  std::string notes, figures;
  Names specs;
  for (const std::string& note : report.notes)
    notes += fmt::format("<p class=\"note\">Note: {}</p>\n", escaped(note));
  for (const Figure& figure : report.figures) {
    figures += figure_html(figure);
    specs.push_back(boost::replace_all_copy(compact(figure.spec), "<", "\\u003c"));
  }
  return fmt::format(
      skeleton, fmt::arg("title", escaped(report.title)), fmt::arg("setting", escaped(report.setting)),
      fmt::arg("finding", escaped(fmt::format("{}", fmt::join(report.finding, " ")))),
      fmt::arg("notes", notes), fmt::arg("figures", figures),
      fmt::arg("repeat", repeat_html(report, scenario, version)),
      fmt::arg("specs", fmt::format("[{}]", fmt::join(specs, ","))), fmt::arg("style", +hedgerow_page_css),
      fmt::arg("plotly", +hedgerow_plotly_js), fmt::arg("script", +hedgerow_page_js));
}

}  // namespace hedgerow::report
