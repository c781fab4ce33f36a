#include "framework/store/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "framework/input/error.hpp"

namespace hedgerow {

// Network file systems lock a file that is open for writing, but not a folder.
FolderLock::FolderLock(const std::filesystem::path& folder)
    : file_(absolute(folder) / ".hedgerow.lock"),
      descriptor_(open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666)) {
  const bool locked = descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0;
  const int cause = errno;
  // A writer that was just finishing may have removed the file, and a third could then make another.
  if (struct stat status{}; locked && fstat(descriptor_, &status) == 0 && status.st_nlink > 0) return;
  if (descriptor_ >= 0) close(descriptor_);
  if (!locked && cause != EWOULDBLOCK)
    throw InputError("cannot lock the folder '{}': {}", folder.string(), std::strerror(cause));
  throw InputError("the folder '{}' is in use by another hedgerow; wait for it, or choose another --out",
                   folder.string());
}

FolderLock::~FolderLock() {
  unlink(file_.c_str());
  close(descriptor_);
}

}  // namespace hedgerow
