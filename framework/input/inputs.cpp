#include "framework/input/inputs.hpp"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>

#include <fstream>
#include <set>
#include <sstream>
#include <utility>

namespace hedgerow {
namespace {

thread_local Inputs* watching = nullptr;

std::string listing(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (entry.is_regular_file() && !name.starts_with('.')) names.insert(name);
  }
  std::string text;
  for (const std::string& name : names) text += name + '/';
  return text;
}

}  // namespace

std::string digest(std::string_view bytes) {
  std::string text = to_string(boost::uuids::name_generator_sha1({})(bytes.data(), bytes.size()));
  std::erase(text, '-');
  return text;
}

std::string file_bytes(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

Inputs::Watch::Watch(Inputs& inputs) : outer_(std::exchange(watching, &inputs)) {}
Inputs::Watch::~Watch() { watching = outer_; }

void Inputs::add(const std::filesystem::path& file) {
  std::string name = file;
  if (const std::string start = folder_ / ""; name.starts_with(start)) name.erase(0, start.size());
  const std::scoped_lock lock(mutex_);
  if (digests_.contains(name)) return;
  std::error_code ignored;
  if (is_regular_file(file, ignored)) digests_[name] = digest(file_bytes(file));
  if (is_directory(file, ignored)) digests_[name] = digest(listing(file));
}

std::string Inputs::add_all(const Digests& earlier) {
  for (const auto& entry : earlier) add(folder_ / entry.first);
  Digests now = digests();
  for (const auto& [name, then] : earlier) {
    if (now[name] != then) return name;
  }
  return "";
}

Inputs::Digests Inputs::digests() const {
  const std::scoped_lock lock(mutex_);
  return digests_;
}

void note_input(const std::filesystem::path& file) {
  if (watching != nullptr) watching->add(file);
}

}  // namespace hedgerow
