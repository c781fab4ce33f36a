#include "games/matrix/spreadsheet.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>
#include <set>
#include <span>

#include "framework/analysis/payoff_table.hpp"
#include "framework/input/csv.hpp"
#include "framework/input/node.hpp"
#include "framework/input/number.hpp"

namespace hedgerow {
namespace {

using Rows = std::span<const CsvRow>;

/// Where the payoffs and their labels stand in the file.
struct Layout {
  Rows body;
  const CsvRow* header = nullptr;
  std::size_t first_column = 0;  ///< Of the payoffs
  bool row_labels = false;       ///< In the column before that
};

bool has(std::string_view text, std::string_view letters) { return text.find_first_of(letters) != text.npos; }

std::optional<std::array<double, 2>> parse_pair(const Csv& csv, std::string_view cell) {
  if ((cell.starts_with('(') && cell.ends_with(')')) || (cell.starts_with('[') && cell.ends_with(']'))) {
    cell = cell.substr(1, cell.size() - 2);
  }
  for (const std::string_view mark : {";", "|", ", ", ","}) {
    const std::size_t at = cell.find(mark);
    if (at == cell.npos) continue;
    const std::string_view left = cell.substr(0, at), right = cell.substr(at + mark.size());
    if (mark == "," && has(right, ",")) break;
    const auto half = [&](auto text) { return mark == "," ? parse_number(text) : csv.number(trimmed(text)); };
    const auto first = half(left), second = half(right);
    if (first && second) return std::array{*first, *second};
    break;
  }
  return std::nullopt;
}

bool is_number(std::string_view cell) {
  return parse_grouped_number(cell, '.') || parse_grouped_number(cell, ',');
}

/// Whether a cell was meant as a payoff. A failed calculation counts, so that it is not taken for a label.
bool is_payoff(const Csv& csv, const std::string& cell) {
  if (is_number(cell) || parse_pair(csv, cell)) return true;
  const std::string word =
      boost::to_lower_copy(cell.substr(std::min(cell.find_first_not_of("+-"), cell.size())));
  const bool overflows = has(word.substr(0, 1), "123456789") && has(word, "e/") &&
                         word.find_first_not_of("0123456789.,+-e/") == word.npos;
  const bool error_code = word.starts_with('#') && has(word, "!?/");
  return overflows || error_code || word == "nan" || word == "inf" || word == "infinity" || word == "n/a";
}

std::size_t indent(const CsvRow& row) {
  return std::ranges::find_if(row.cells, [](auto& cell) { return !cell.empty(); }) - row.cells.begin();
}

/// Whether `row` has an empty corner cell, or one such as "Row \ Column", in `column`.
bool has_corner(const CsvRow& row, std::size_t column) {
  return row.cell(column).empty() || has(row.cell(column), "\\");
}

/// Settles whether the body starts with a column of labels, which the header's corner cell may decide.
void find_row_labels(const Csv& csv, Layout& layout) {
  const std::size_t margin = layout.first_column;
  const auto is_text = [&](auto& row) {
    return !row.cell(margin).empty() && !is_payoff(csv, row.cells[margin]);
  };
  layout.row_labels =
      (layout.header && has_corner(*layout.header, margin)) || std::ranges::all_of(layout.body, is_text);
  layout.first_column += layout.row_labels;

  const CsvRow& top = layout.header ? *layout.header : layout.body.front();
  const bool may_be_corner =
      is_text(top) && has(top.cell(margin), "/") && !has(layout.body.back().cell(margin), "/");
  const bool some_text = std::ranges::any_of(layout.body, is_text);
  if ((may_be_corner && !(layout.header && layout.row_labels)) || (some_text && !layout.row_labels)) {
    const CsvRow& row = may_be_corner ? top : *std::ranges::find_if(layout.body, is_text);
    csv.fail(row.line,
             "'{:.60}' is not a number, and it is unclear which cells are labels; where numbers are "
             "labels, label both the rows and the columns and leave the corner cell empty",
             row.cell(margin));
  }
}

Layout find_layout(const Csv& csv) {
  const auto has_payoff = [&](const CsvRow& row) {
    return std::ranges::any_of(row.cells, [&](auto& cell) { return is_payoff(csv, cell); });
  };
  const Rows rows = csv.rows();
  const auto start = std::ranges::find_if(rows, has_payoff);
  if (start == rows.end())
    csv.fail(1, "found no payoffs; give numbers separated by commas, semicolons or tabs");
  Rows above(rows.begin(), start);
  Layout layout{.body = Rows(start, rows.end())};
  layout.first_column = indent(*std::ranges::min_element(layout.body, {}, indent));
  const std::size_t margin = layout.first_column, width = start->cells.size();

  // A lone cell above the table is a title, unless it stands over the only column of labelled rows.
  const auto is_lone = [](const CsvRow& row) { return indent(row) + 1 == row.cells.size(); };
  if (!above.empty() &&
      (!is_lone(above.back()) || (indent(above.back()) == margin + 1 && width == margin + 2))) {
    layout.header = &above.back();
  }
  const bool full_header = layout.header && layout.header->cells.size() == width;
  if (!full_header && layout.body.size() > 1 && has_corner(*start, margin)) {
    layout.header = &*start;
    layout.body = layout.body.subspan(1);
  }
  for (const CsvRow& row : above) {
    if (&row != layout.header && !is_lone(row) && row.cells.size() == width &&
        !row.cell(margin + 1).empty()) {
      csv.fail(row.line, "more than one row here holds no payoffs; keep one row of column labels");
    }
  }
  find_row_labels(csv, layout);
  return layout;
}

std::vector<std::string> column_labels(const Csv& csv, const Layout& layout, std::size_t columns) {
  std::vector<std::string> labels = numbered(columns);
  if (!layout.header) return labels;
  const auto& [line, cells] = *layout.header;
  // Some programs leave the corner cell out.
  const bool cornerless = layout.row_labels && !has_corner(*layout.header, layout.first_column - 1) &&
                          cells.size() + 1 == layout.first_column + columns;
  const std::size_t first = layout.first_column - cornerless;
  if (cells.size() != first + columns) {
    csv.fail(line,
             "these labels do not match the {} columns of payoffs; give one label a column, and put a "
             "title in one cell",
             columns);
  }
  for (std::size_t j = 0; j < columns; ++j) {
    if (!cells[first + j].empty()) labels[j] = cells[first + j];
  }
  return labels;
}

/// Whether the cells hold pairs. "3,3" alone does not tell, since it is also a number with a decimal comma.
bool holds_pairs(const Csv& csv, const Layout& layout) {
  bool all_could = true;
  for (const CsvRow& row : layout.body) {
    for (const std::string& cell : std::span(row.cells).subspan(layout.first_column)) {
      const bool pair = parse_pair(csv, cell).has_value();
      if (pair && !is_number(cell)) return true;
      all_could &= pair;
    }
  }
  if (all_could && csv.separator() != ';') {
    const CsvRow& row = layout.body.front();
    csv.fail(row.line,
             "'{:.60}' is ambiguous: it may be one number or two payoffs; write a number as 3.5 and a "
             "pair as (3, 5)",
             row.cell(layout.first_column));
  }
  return false;
}

void append_cell(const Csv& csv, const CsvRow& row, std::size_t column,
                 std::vector<std::vector<double>>& layers) {
  const auto payoffs =
      layers.size() == 2 ? parse_pair(csv, row.cell(column)) : std::array{csv.number(row, column), 0.0};
  if (!payoffs) {
    csv.fail(row.line,
             "'{:.60}' in column {} is not a pair of finite numbers, as other cells are; write one such "
             "as (3, 5)",
             row.cell(column), column + 1);
  }
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const double payoff = (*payoffs)[layer];
    if (std::abs(payoff) > max_magnitude)
      csv.fail(row.line, "{} is beyond the limit of {}", payoff, max_magnitude);
    layers[layer].push_back(payoff);
  }
}

/// Refuses labels which show that something else was read as actions.
void check_labels(const Csv& csv, const std::vector<std::string>& labels, std::size_t line) {
  const std::string last = boost::to_lower_copy(labels.back());
  if (last == "total" || last == "totals" || last == "grand total" || last == "sum") {
    csv.fail(line, "'{}' looks like a total and not an action; remove it, or rename the action",
             labels.back());
  }
  if (std::ranges::all_of(labels, is_number) &&
      std::set(labels.begin(), labels.end()).size() < labels.size()) {
    csv.fail(line,
             "the numbers beside the empty corner cell are labels, but they repeat; fill in the corner if "
             "they are payoffs");
  }
}

}  // namespace

LabelledMatrix read_spreadsheet(const std::filesystem::path& file) {
  const Csv csv(file);
  const Layout layout = find_layout(csv);
  const CsvRow& top = layout.body.front();
  const std::size_t width = top.cells.size();
  if (width <= layout.first_column) csv.fail(top.line, "this row has a label but no payoffs; fill them in");
  for (const CsvRow& row : layout.body) {
    if (row.cells.size() == width) continue;
    csv.fail(row.line,
             "this row ends in column {}, but line {} ends in column {}; give every row the same "
             "number of payoffs",
             row.cells.size(), top.line, width);
  }
  LabelledMatrix matrix{
      numbered(layout.body.size()), column_labels(csv, layout, width - layout.first_column), {}};
  if (2 * matrix.rows.size() * matrix.columns.size() > max_table_entries) {
    csv.fail(top.line, "the game has more payoffs than the limit of {}", max_table_entries);
  }
  matrix.layers.resize(holds_pairs(csv, layout) ? 2 : 1);
  for (std::size_t i = 0; i < layout.body.size(); ++i) {
    const CsvRow& row = layout.body[i];
    if (layout.row_labels && !row.cells[layout.first_column - 1].empty())
      matrix.rows[i] = row.cells[layout.first_column - 1];
    for (std::size_t column = layout.first_column; column < width; ++column)
      append_cell(csv, row, column, matrix.layers);
  }
  if (layout.header) check_labels(csv, matrix.columns, layout.header->line);
  if (layout.row_labels) check_labels(csv, matrix.rows, layout.body.back().line);
  return matrix;
}

}  // namespace hedgerow
