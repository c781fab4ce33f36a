#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>

struct sqlite3;
struct sqlite3_stmt;

namespace hedgerow {

/// A store could not be read or written. It stops a sweep, where any other failure costs just one point.
struct StoreError : std::runtime_error {
  using runtime_error::runtime_error;
};

/// A SQLite file, for one thread at a time.
class Database {
 public:
  struct Value {
    std::string_view bytes;
    bool blob = false;
  };
  using Row = std::span<const std::string_view>;

  /// Creates the file if need be. With an empty path it lives in memory.
  explicit Database(const std::filesystem::path& file);

  /// Runs one statement, with a value for each '?'.
  void run(const std::string& sql, std::initializer_list<Value> values = {},
           const std::function<void(Row)>& each_row = {});
  /// The first column of all rows, joined.
  std::string text(const std::string& sql, std::initializer_list<Value> values = {});
  /// All of `changes` reach the disk, or none do.
  void transaction(const std::function<void()>& changes);

 private:
  template <class T>
  using Owned = std::unique_ptr<T, int (*)(T*)>;

  void check(int status) const;

  std::filesystem::path file_;
  Owned<sqlite3> handle_;
  std::map<std::string, Owned<sqlite3_stmt>> statements_;
};

}  // namespace hedgerow
