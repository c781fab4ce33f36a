#pragma once

#include <nlohmann/json.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "framework/output/files.hpp"

namespace hedgerow::report {

using Numbers = std::vector<double>;
using Names = std::vector<std::string>;

/// One of hedgerow's own CSV files. It refers to the file, which must outlive it. Anything that hedgerow
/// would not have written is an InputError.
class Table {
 public:
  Table() = default;
  explicit Table(const File& file);

  /// The rows below the header.
  std::size_t size() const { return width_ == 0 ? 0 : cells_.size() / width_ - 1; }
  /// The text that `csv_cell` was given.
  std::string text(std::size_t row, std::string_view column) const;
  /// NaN for an empty cell.
  double number(std::size_t row, std::string_view column) const;

 private:
  std::string_view cell(std::size_t row, std::string_view column) const;

  std::string name_;
  std::size_t width_ = 0;
  std::vector<std::string_view> cells_;
};

/// A study's output: all that a report is made from.
struct Stored {
  const Json& result;
  std::span<const File> files;
  std::string prefix{};  ///< Of the files' names, where a study has several parts.

  /// Null where there is no such file.
  const File* file(std::string_view name) const;
  /// It has no rows where there is no such file.
  Table table(std::string_view name) const;
};

}  // namespace hedgerow::report
