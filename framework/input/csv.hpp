#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/input/error.hpp"

namespace hedgerow {

inline constexpr std::size_t max_csv_cells = std::size_t{1} << 26;

struct CsvRow {
  std::size_t line;                ///< Where the row starts, from 1
  std::vector<std::string> cells;  ///< Trimmed, and up to the last one that is not empty

  /// The cell in `column`, which is empty beyond the row's end.
  std::string_view cell(std::size_t column) const {
    return column < cells.size() ? cells[column] : std::string_view{};
  }
};

/// A table separated by commas, semicolons or tabs, with decimal points or decimal commas.
class Csv {
 public:
  explicit Csv(const std::filesystem::path& file);

  /// The rows that are not empty.
  const std::vector<CsvRow>& rows() const { return rows_; }
  char separator() const { return separator_; }

  /// The finite number in a cell, or nothing where it holds anything else. A cell such as "1,234" is read
  /// with the decimal mark of the file's other numbers, and is an InputError where they do not settle it.
  std::optional<double> number(std::string_view cell) const;
  /// The number that must be in `column` (from 0) of `row`: an InputError if there is none.
  double number(const CsvRow& row, std::size_t column) const;

  /// Throws an InputError that starts with the file and the line.
  template <class... Args>
  [[noreturn]] void fail(std::size_t line, fmt::format_string<Args...> format, Args&&... args) const {
    throw InputError("{}, line {}: {}", name_, line, fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  std::string name_;
  char separator_ = ',';
  std::optional<char> decimal_mark_;
  std::vector<CsvRow> rows_;
};

}  // namespace hedgerow
