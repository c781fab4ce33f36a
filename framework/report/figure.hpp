#pragma once

#include "framework/report/stored.hpp"

namespace hedgerow::report {

/// Okabe and Ito's colours, which people with any common colour blindness can tell apart. They repeat.
const char* colour(std::size_t index);
inline constexpr std::size_t colour_count = 7;
inline constexpr const char *ink = "#22272e", *grey = "#8c959f";

/// Any text as a plotly label that shows just that text, cut to `longest` letters.
std::string label(std::string_view text, std::size_t longest = 48);
/// Numbers to plot: six digits, with a gap for each NaN.
Json plotted(const Numbers& numbers);

struct Curve {
  struct Band {
    Numbers low, high;
  };
  Numbers x, y;
  std::vector<Band> bands{};  ///< Shaded round it. Where they overlap, the shade is darker.
};

struct Pen {
  std::string name;
  std::string colour = report::colour(0);  ///< As #rrggbb.
  std::string dash = "solid";              ///< Or "dash" or "dot".
  double width = 2;
  bool markers = false;
  bool listed = true;  ///< In the legend, where pens of one name are switched off together.
};

/// A plotly figure in the making. Every name and label that it is given is plain text.
class Figure {
 public:
  struct Words {
    std::string name;  ///< An identifier that is unique in its report.
    std::string title, caption, x, y;
  };
  explicit Figure(const Words& words);

  /// A long curve is thinned.
  void curve(const Curve& curve, const Pen& pen);
  void points(const Numbers& x, const Numbers& y, const Pen& pen, const char* symbol, double size,
              double opacity = 1);
  /// One set of horizontal bars, with the first name at the top. Further sets go beside it.
  void bars(const Names& names, const Numbers& values, const Pen& pen);
  /// A dot and an interval for each name, with the first at the top. NaN leaves an interval out.
  void intervals(const Names& names, const Numbers& values, const Curve::Band& range);
  /// `values` is by row, with the first at the top. `scale` says what they are.
  void heat_map(const Names& rows, const Names& columns, const std::vector<Numbers>& values,
                std::string_view scale);
  /// A vertical line, with a short text above it.
  void event(double x, std::string_view text);
  /// Gives "xaxis" or "yaxis" a log scale.
  void logarithmic(const char* axis);
  /// Labels the places 0, 1, ... of "xaxis" or "yaxis".
  void name_ticks(const char* axis, const Names& names);
  /// Hides both axes, and gives them one scale.
  void canvas();

  /// For all else. Text from users must go through `label`.
  Json& add(Json trace) { return spec["data"].emplace_back(std::move(trace)); }
  Json& layout() { return spec["layout"]; }
  bool empty() const { return spec.at("data").empty(); }

  std::string name, title, caption;
  Json spec;
  bool wide = false;  ///< It needs the page's whole width.
};

/// What to say and show about a study.
struct Report {
  std::string command;  ///< The one that makes the study, such as "run".
  std::string title, setting;
  Names finding, notes;
  std::vector<Figure> figures;

  /// Leaves out a figure that is empty.
  void add(Figure figure) {
    if (!figure.empty()) figures.push_back(std::move(figure));
  }
};

void to_json(Json& json, const Report& report);

}  // namespace hedgerow::report
