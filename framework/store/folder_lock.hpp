#pragma once

#include <filesystem>

namespace hedgerow {

/// Makes its owner a folder's only writer. The system lets go of it if the process dies.
class FolderLock {
 public:
  /// An InputError if the folder has a writer already.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::filesystem::path file_;
  int descriptor_;
};

}  // namespace hedgerow
