#include "framework/store/database.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <vector>

namespace hedgerow {

Database::Database(const std::filesystem::path& file) : file_(file), handle_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  // An absolute path cannot be taken for a "file:" URI.
  const int status = sqlite3_open(file.empty() ? ":memory:" : absolute(file).c_str(), &opened);
  handle_.reset(opened);
  check(status);
  // Someone may be querying the file.
  sqlite3_busy_timeout(opened, 60'000);
  run("PRAGMA secure_delete = OFF");
}

void Database::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  const bool writing = status == SQLITE_FULL || status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
  throw StoreError(fmt::format(
      "{}: {}{}", file_.string(), sqlite3_errmsg(handle_.get()),
      writing ? "; what it held is safe: make room on the disk, and the same command carries on" : ""));
}

void Database::run(const std::string& sql, std::initializer_list<Value> values,
                   const std::function<void(Row)>& each_row) {
  if (!statements_.contains(sql)) {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &prepared, nullptr));
    statements_.emplace(sql, Owned<sqlite3_stmt>(prepared, sqlite3_finalize));
  }
  const Owned<sqlite3_stmt> in_use(statements_.at(sql).get(), sqlite3_reset);
  sqlite3_stmt* statement = in_use.get();
  for (int place = 1; const auto& [bytes, blob] : values) {
    check(blob ? sqlite3_bind_blob64(statement, place++, bytes.data(), bytes.size(), SQLITE_STATIC)
               : sqlite3_bind_text64(statement, place++, bytes.data(), bytes.size(), SQLITE_STATIC,
                                     SQLITE_UTF8));
  }
  std::vector<std::string_view> row(sqlite3_column_count(statement));
  int status = 0;
  while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
    for (int column = 0; column < std::ssize(row); ++column) {
      const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
      row[column] = std::string_view(bytes, sqlite3_column_bytes(statement, column));
    }
    if (each_row) each_row(row);
  }
  check(status);
}

std::string Database::text(const std::string& sql, std::initializer_list<Value> values) {
  std::string joined;
  run(sql, values, [&](Row row) { joined += row[0]; });
  return joined;
}

void Database::transaction(const std::function<void()>& changes) {
  run("BEGIN IMMEDIATE");
  try {
    changes();
    run("COMMIT");
  } catch (...) {
    sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

}  // namespace hedgerow
