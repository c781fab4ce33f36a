#include "framework/report/stored.hpp"

#include <algorithm>
#include <limits>

#include "framework/input/number.hpp"
#include "framework/output/csv_cell.hpp"

namespace hedgerow::report {

Table::Table(const File& file) : name_(file.name) {
  const std::string_view all = file.text;
  bool quoted = false;
  std::size_t start = 0, row_start = 0, row = 1;
  for (std::size_t at = 0; at <= all.size(); ++at) {
    const char letter = at < all.size() ? all[at] : '\n';
    quoted ^= letter == '"';
    if (quoted || (letter != ',' && letter != '\n' && letter != '\r')) continue;
    if (letter == ',' || at > start || cells_.size() > row_start)
      cells_.push_back(all.substr(start, at - start));
    start = at + 1;
    if (letter == ',' || cells_.size() == row_start) continue;
    if (width_ == 0) width_ = cells_.size();
    if (cells_.size() - row_start != width_)
      throw InputError("{}, row {}: it has {} cells, and the header {}", name_, row,
                       cells_.size() - row_start, width_);
    row_start = cells_.size();
    ++row;
  }
  if (quoted) throw InputError("{}, row {}: a quotation mark is never closed", name_, row);
  if (width_ < 2) throw InputError("{}: it has no header of names parted by commas", name_);
}

std::string_view Table::cell(std::size_t row, std::string_view column) const {
  const auto header = std::span(cells_).first(width_);
  const auto found = std::ranges::find(header, column);
  if (found == header.end()) throw InputError("{}: it has no column '{}'", name_, column);
  return cells_.at((row + 1) * width_ + (found - header.begin()));
}

std::string Table::text(std::size_t row, std::string_view column) const {
  const std::string_view written = cell(row, column);
  const std::size_t quote = written.starts_with('"') ? 1 : 0;
  std::string text;
  for (std::size_t at = quote; at + quote < written.size(); at += written[at] == '"' ? 2 : 1)
    text += written[at];
  const bool guarded = text.starts_with('\'') && csv_cell(text.substr(1)) == written;
  return guarded ? text.substr(1) : text;
}

double Table::number(std::size_t row, std::string_view column) const {
  const std::string_view written = cell(row, column);
  if (written.empty()) return std::numeric_limits<double>::quiet_NaN();
  if (const auto value = parse_number(written)) return *value;
  throw InputError("{}, row {}: '{:.60}' under '{}' is not a number", name_, row + 2, written, column);
}

const File* Stored::file(std::string_view name) const {
  const auto found = std::ranges::find(files, prefix + std::string(name), &File::name);
  return found == files.end() ? nullptr : &*found;
}

Table Stored::table(std::string_view name) const {
  const File* found = file(name);
  return found == nullptr ? Table() : Table(*found);
}

}  // namespace hedgerow::report
