#include "framework/input/csv.hpp"

#include <algorithm>

#include "framework/input/file.hpp"
#include "framework/input/number.hpp"

namespace hedgerow {
namespace {

/// Cuts text into cells at one separator.
class Splitter {
 public:
  Splitter(std::string_view text, char separator, std::size_t line)
      : rest_(text), separator_(separator), line_(line) {}

  bool done() const { return rest_.empty(); }
  bool quote_left_open() const { return quote_left_open_; }

  /// The next row, with its empty cells. It stops one cell past `max_csv_cells`.
  CsvRow row() {
    CsvRow row{line_, {}};
    do {
      row.cells.push_back(cell());
    } while (row.cells.size() <= max_csv_cells && take(separator_));
    take('\r');
    take('\n');
    ++line_;
    return row;
  }

 private:
  bool take(char letter) {
    if (!rest_.starts_with(letter)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string cell() {
    while (take(' ')) continue;
    std::string text = take('"') ? quoted() : "";
    const auto ends_cell = [&](char c) { return c == separator_ || c == '\r' || c == '\n'; };
    std::size_t length = 0;
    while (length < rest_.size() && !ends_cell(rest_[length])) length = past_brackets(length) + 1;
    text += rest_.substr(0, length);
    rest_.remove_prefix(length);
    return std::string(trimmed(text));
  }

  /// Where a pair such as "(3, 3)" that starts at `at` ends, or else `at`. It stays one cell without quotes.
  std::size_t past_brackets(std::size_t at) const {
    if (rest_[at] != '(') return at;
    const std::size_t end = rest_.find_first_not_of("0123456789+-\u2212eE./,; ", at + 1);
    return end != rest_.npos && rest_[end] == ')' ? end : at;
  }

  std::string quoted() {
    std::string text;
    while (!done()) {
      if (take('"') && !rest_.starts_with('"')) return text;
      line_ += rest_.front() == '\n';
      text += rest_.front();
      rest_.remove_prefix(1);
    }
    quote_left_open_ = true;
    return text;
  }

  std::string_view rest_;
  char separator_;
  std::size_t line_;
  bool quote_left_open_ = false;
};

/// Removes a first line such as "sep=;", and returns the separator that it names.
std::optional<char> take_declared_separator(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  const std::size_t start = line.starts_with('"') ? 1 : 0;
  const std::string_view key = line.substr(start, 4);
  if (line.size() != 5 + 2 * start || (key != "sep=" && key != "SEP=" && key != "Sep=")) return std::nullopt;
  text.remove_prefix(line.size());
  return line[start + 4];
}

/// The separator that cuts the first rows into equally many cells, or else the one that cuts most of them.
/// The comma comes last, since it also stands inside numbers.
char detect_separator(std::string_view text) {
  std::optional<char> cuts_most;
  for (const char separator : {'\t', ';', ','}) {
    std::vector<std::size_t> widths;
    for (Splitter splitter(text, separator, 1); !splitter.done() && widths.size() < 100;) {
      const auto cells = splitter.row().cells;
      // Tabs that indent a row or pad its end separate nothing.
      const auto filled = std::ranges::count_if(cells, [](auto& cell) { return !cell.empty(); });
      if (filled > 0) widths.push_back(filled == 1 && separator == '\t' ? 1 : cells.size());
    }
    const std::size_t uncut = std::ranges::count(widths, 1);
    if (uncut == 0 && std::ranges::adjacent_find(widths, std::not_equal_to{}) == widths.end()) {
      return cuts_most.value_or(separator) == '\t' ? '\t' : separator;
    }
    const bool most =
        !widths.empty() && widths.back() > 1 ? 3 * uncut <= 2 * widths.size() : 2 * uncut < widths.size();
    if (most && !cuts_most) cuts_most = separator;
  }
  return cuts_most.value_or(',');
}

/// The decimal mark of the numbers that can be read in only one way, where they agree.
std::optional<char> detect_decimal_mark(const std::vector<CsvRow>& rows, char separator) {
  bool points = false, commas = false;
  for (const CsvRow& row : rows) {
    for (const std::string& cell : row.cells) {
      if (cell.find_first_of(".,") == cell.npos) continue;
      const bool by_point = parse_grouped_number(cell, '.').has_value();
      const bool by_comma = parse_grouped_number(cell, ',').has_value();
      if (by_point && !by_comma && separator == ',') return '.';
      points |= by_point && !by_comma;
      commas |= by_comma && !by_point;
    }
  }
  if (points == commas) return std::nullopt;
  return points ? '.' : ',';
}

}  // namespace

Csv::Csv(const std::filesystem::path& file) : name_(file.string()) {
  const std::string whole = read_text(file);
  std::string_view text = whole;
  const auto declared = take_declared_separator(text);
  separator_ = declared ? *declared : detect_separator(text);
  std::size_t cells = 0;
  for (Splitter splitter(text, separator_, 1); !splitter.done();) {
    CsvRow row = splitter.row();
    if (splitter.quote_left_open()) fail(row.line, "a quotation mark is never closed; add the closing \"");
    cells += row.cells.size();
    if (cells > max_csv_cells) fail(row.line, "the file has more than the limit of {} cells", max_csv_cells);
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) rows_.push_back(std::move(row));
  }
  decimal_mark_ = detect_decimal_mark(rows_, separator_);
}

std::optional<double> Csv::number(std::string_view cell) const {
  const auto by_point = parse_grouped_number(cell, '.');
  if (cell.find_first_of(".,") == cell.npos) return by_point;
  const auto by_comma = parse_grouped_number(cell, ',');
  if (!by_point || !by_comma) return by_point ? by_point : by_comma;
  if (decimal_mark_) return decimal_mark_ == '.' ? by_point : by_comma;
  if (separator_ == ',' && cell.find(',') == cell.npos) return by_point;
  const auto holds_it = [&](const std::string& other) { return other.find(cell) != other.npos; };
  const auto row =
      std::ranges::find_if(rows_, [&](auto& r) { return std::ranges::any_of(r.cells, holds_it); });
  fail(row == rows_.end() ? 1 : row->line,
       "'{0}' is ambiguous: it may be {1} or {2}; leave out the thousands mark, or write the decimal as "
       "'{0}0'",
       cell, *by_point, *by_comma);
}

double Csv::number(const CsvRow& row, std::size_t column) const {
  const std::string_view cell = row.cell(column);
  if (const auto value = number(cell)) return *value;
  if (cell.empty()) fail(row.line, "column {} is empty; give a number", column + 1);
  fail(row.line, "'{:.60}' in column {} is not a finite number; write one such as -2.5 or 1/3", cell,
       column + 1);
}

}  // namespace hedgerow
