#include "framework/report/figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "framework/input/number.hpp"
#include "framework/output/text_table.hpp"

namespace hedgerow::report {
namespace {

constexpr std::size_t most_points = 600, most_ticks = 60, most_cell_texts = 12;

/// At most about `most_points`, evenly spaced, with the first and the last.
Numbers thinned(const Numbers& all) {
  const std::size_t step = all.size() / most_points + 1;
  Numbers kept;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (i % step == 0 || i + 1 == all.size()) kept.push_back(all[i]);
  }
  return kept;
}

Numbers there_and_back(const Numbers& there, const Numbers& back) {
  Numbers outline = thinned(there);
  std::ranges::reverse_copy(thinned(back), std::back_inserter(outline));
  return outline;
}

/// Names go on numbered places, so that plotly neither merges equal ones nor takes any for a date.
std::vector<int> places(std::size_t count) {
  std::vector<int> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Json labels(const Names& names, std::size_t longest) {
  Json all = Json::array();
  for (const std::string& name : names) all.push_back(label(name, longest));
  return all;
}

Json trace(const char* type, const Pen& pen) {
  return {{"type", type},
          {"name", label(pen.name)},
          {"legendgroup", label(pen.name, 200)},
          {"showlegend", pen.listed}};
}

Json axis(std::string_view title) {
  Json axis = R"({"automargin": true, "gridcolor": "#eaeef2", "zeroline": false, "showline": true,
                  "linecolor": "#8c959f", "ticks": "outside", "tickcolor": "#8c959f", "exponentformat": "power",
                  "minexponent": 5, "title": {"standoff": 10}})"_json;
  axis["title"]["text"] = label(title);
  return axis;
}

}  // namespace

const char* colour(std::size_t index) {
  constexpr std::array<const char*, colour_count> colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                          "#e69f00", "#56b4e9", "#000000"};
  return colours[index % colour_count];
}

std::string label(std::string_view text, std::size_t longest) {
  std::string shown;
  std::size_t letters = 0;
  for (const char byte : printable(text)) {
    if ((byte & 0xC0) != 0x80 && ++letters > longest) return shown + "…";
    // Plotly reads tags and entities, %{...} in templates, and $...$ where MathJax is loaded.
    shown += std::string_view("<>&$%").find(byte) == text.npos ? std::string(1, byte)
                                                               : fmt::format("&#{};", int{byte});
  }
  return shown;
}

Json plotted(const Numbers& numbers) {
  Json all = Json::array();
  for (const double number : numbers) {
    if (std::abs(number) < 1e15 && number == std::trunc(number)) {
      all.push_back(static_cast<std::int64_t>(number));
    } else {
      const auto rounded = parse_number(fmt::format("{:.6g}", number));
      all.push_back(rounded ? Json(*rounded) : Json());
    }
  }
  return all;
}

Figure::Figure(const Words& words) : name(words.name), title(words.title), caption(words.caption) {
  spec = R"({"data": [], "layout": {
      "font": {"family": "Helvetica, Arial, sans-serif", "size": 13, "color": "#22272e"},
      "paper_bgcolor": "#ffffff", "plot_bgcolor": "#ffffff", "height": 400, "hovermode": "closest",
      "margin": {"l": 20, "r": 20, "t": 60, "b": 20}, "title": {"x": 0.02, "font": {"size": 16}},
      "hoverlabel": {"namelength": -1},
      "legend": {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0,
                 "traceorder": "normal"}}})"_json;
  layout()["title"]["text"] = label(title, 90);
  layout()["xaxis"] = axis(words.x);
  layout()["yaxis"] = axis(words.y);
}

void Figure::curve(const Curve& curve, const Pen& pen) {
  if (curve.x.empty()) return;
  Json line = trace("scatter", pen);
  for (const auto& [low, high] : curve.bands) {
    Json& shade = add(line);
    shade.update(R"({"mode": "lines", "fill": "toself", "line": {"width": 0}, "opacity": 0.16,
                     "hoverinfo": "skip", "showlegend": false})"_json);
    shade["fillcolor"] = pen.colour;
    shade["x"] = plotted(there_and_back(curve.x, curve.x));
    shade["y"] = plotted(there_and_back(low, high));
  }
  line["x"] = plotted(thinned(curve.x));
  line["y"] = plotted(thinned(curve.y));
  line["mode"] = pen.markers || curve.x.size() == 1 ? "lines+markers" : "lines";
  line["line"] = {{"color", pen.colour}, {"dash", pen.dash}, {"width", pen.width}};
  add(std::move(line));
}

void Figure::points(const Numbers& x, const Numbers& y, const Pen& pen, const char* symbol, double size,
                    double opacity) {
  if (x.empty()) return;
  Json& dots = add(trace("scatter", pen));
  dots["mode"] = "markers";
  dots["x"] = plotted(x);
  dots["y"] = plotted(y);
  dots["cliponaxis"] = false;
  dots["marker"] = {{"color", pen.colour}, {"symbol", symbol}, {"size", size}, {"opacity", opacity}};
  if (opacity == 1) dots["marker"]["line"] = {{"color", "#ffffff"}, {"width", 1}};
}

void Figure::name_ticks(const char* axis, const Names& names) {
  const bool down = axis[0] == 'y';
  const double last = static_cast<double>(names.size()) - 0.5;
  Json& own = layout()[axis];
  own["tickvals"] = places(names.size());
  own["ticktext"] = labels(names, 22);
  own["showticklabels"] = names.size() <= most_ticks;
  own["tickcolor"] = "#ffffff";
  own["range"] = down ? Numbers{last, -0.5} : Numbers{-0.5, last};
  if (down) layout()["height"] = std::max<std::size_t>(400, 170 + 20 * std::min(names.size(), most_ticks));
}

void Figure::bars(const Names& names, const Numbers& values, const Pen& pen) {
  if (names.empty()) return;
  Json& set = add(trace("bar", pen));
  set["orientation"] = "h";
  set["x"] = plotted(values);
  set["y"] = places(names.size());
  set["marker"]["color"] = pen.colour;
  name_ticks("yaxis", names);
  layout()["yaxis"]["showgrid"] = false;
}

void Figure::intervals(const Names& names, const Numbers& values, const Curve::Band& range) {
  if (names.empty()) return;
  Numbers rows, above, below;
  for (std::size_t i = 0; i < names.size(); ++i) {
    rows.push_back(static_cast<double>(i));
    above.push_back(range.high[i] - values[i]);
    below.push_back(values[i] - range.low[i]);
  }
  points(values, rows, {.listed = false}, "circle", 9);
  spec["data"].back()["error_x"] = {
      {"array", plotted(above)}, {"arrayminus", plotted(below)}, {"color", colour(0)}};
  name_ticks("yaxis", names);
}

void Figure::heat_map(const Names& rows, const Names& columns, const std::vector<Numbers>& values,
                      std::string_view scale) {
  if (rows.empty() || columns.empty()) return;
  Json& map =
      add(R"({"type": "heatmap", "colorscale": "Cividis", "hovertemplate": "%{y}, %{x}: %{z}<extra></extra>",
                      "colorbar": {"thickness": 12, "outlinewidth": 0, "title": {"side": "right"}}})"_json);
  map["colorbar"]["title"]["text"] = label(scale);
  for (const Numbers& row : values) map["z"].push_back(plotted(row));
  if (std::max(rows.size(), columns.size()) <= most_cell_texts) {
    map["texttemplate"] = "%{z:.3~g}";
    map["xgap"] = map["ygap"] = 1;
  }
  name_ticks("xaxis", columns);
  name_ticks("yaxis", rows);
  layout()["height"] = layout()["height"].get<int>() + 80;
  for (const char* axis : {"xaxis", "yaxis"}) layout()[axis]["showgrid"] = layout()[axis]["showline"] = false;
}

void Figure::event(double x, std::string_view text) {
  Json& line = layout()["shapes"].emplace_back(
      R"({"type": "line", "yref": "paper", "y0": 0, "y1": 1,
          "line": {"color": "#57606a", "width": 1, "dash": "dot"}})"_json);
  Json& note = layout()["annotations"].emplace_back(
      R"({"yref": "paper", "y": 1, "yanchor": "bottom", "showarrow": false, "font": {"size": 11}})"_json);
  line["x0"] = line["x1"] = note["x"] = x;
  note["text"] = label(text, 16);
  note["hovertext"] = label(text, 120);
}

void Figure::logarithmic(const char* axis) {
  layout()[axis]["type"] = "log";
  layout()[axis]["minexponent"] = 3;
}

void Figure::canvas() {
  layout()["xaxis"] = R"({"visible": false})"_json;
  layout()["yaxis"] = R"({"visible": false, "scaleanchor": "x"})"_json;
}

void to_json(Json& json, const Report& report) {
  json = {{"title", report.title},
          {"setting", report.setting},
          {"finding", report.finding},
          {"notes", report.notes},
          {"figures", Json::array()}};
  for (const Figure& figure : report.figures) {
    json["figures"].push_back(
        {{"name", figure.name}, {"title", figure.title}, {"caption", figure.caption}, {"spec", figure.spec}});
  }
}

}  // namespace hedgerow::report
