#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>

namespace hedgerow {

/// 32 hexadecimal digits that stand for some bytes.
std::string digest(std::string_view bytes);

/// The files that a study has read, to tell later whether they have changed, or to send them elsewhere.
class Inputs {
 public:
  /// By name: relative to the scenario's folder, or absolute. A folder's digest is that of its files' names.
  using Digests = std::map<std::string, std::string>;

  /// While it lasts, what this thread passes to `note_input` goes to `inputs`.
  class Watch {
   public:
    explicit Watch(Inputs& inputs);
    Watch(const Watch&) = delete;
    ~Watch();

   private:
    Inputs* outer_;
  };

  explicit Inputs(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Ignores what is neither a file nor a folder.
  void add(const std::filesystem::path& file);
  /// Adds the files that `earlier` names, as they are now. Returns the first that has changed, or "".
  std::string add_all(const Digests& earlier);
  Digests digests() const;
  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_;
  mutable std::mutex mutex_;
  Digests digests_;
};

/// Says that a result depends on this file. `read_text` does so by itself.
void note_input(const std::filesystem::path& file);

/// All the bytes of a file.
std::string file_bytes(const std::filesystem::path& file);

}  // namespace hedgerow
