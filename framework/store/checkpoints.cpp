#include "framework/store/checkpoints.hpp"

#include "framework/store/store.hpp"

namespace hedgerow {
namespace {

/// Comes last, to show that all before it was read as it was written.
constexpr std::uint64_t seal = 0x776f'7265'6764'6568;

}  // namespace

std::string saved(const Keep& keep) {
  Archive archive;
  std::uint64_t last = seal;
  return keep(archive) && archive(last) ? archive.take() : "";
}

bool restored(std::string_view bytes, const Keep& keep) {
  if (bytes.empty()) return false;
  Archive archive(bytes);
  std::uint64_t last = 0;
  try {
    if (keep(archive) && archive(last) && last == seal) return true;
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the message below serves for both.
  }
  throw StoreError(
      "a checkpoint does not fit this study: an agent or hedgerow has been rebuilt, or the store is damaged; "
      "use a new folder");
}

void Pace::checkpoint(const std::function<void()>& save) {
  watch_ = {};
  save();
  cost_ = std::exchange(watch_, {}).seconds();
}

Pace Checkpoints::pace(double bytes) const {
  return {store_.on_disk() ? store_.storage().checkpoint_seconds : std::numeric_limits<double>::infinity(),
          bytes};
}

std::string Checkpoints::load(const std::string& name) const { return store_.work(prefix_ + name); }

void Checkpoints::save(std::map<std::string, std::string> work) const {
  Store::Work named;
  for (auto& entry : work) named[prefix_ + entry.first] = std::move(entry.second);
  store_.save_work(named);
}

Saver::Saver(Checkpoints* checkpoints, std::string name, Keep keep)
    : checkpoints_(checkpoints), name_(std::move(name)), keep_(std::move(keep)) {
  if (checkpoints == nullptr) return;
  pace_ = checkpoints->pace();
  ever_saved_ = restored(checkpoints->load(name_), keep_);
}

void Saver::change(const std::function<void()>& make) {
  const std::scoped_lock lock(mutex_);
  make();
  if (pace_ && pace_->due()) pace_->checkpoint([&] { save(); });
}

void Saver::save() {
  if (checkpoints_ != nullptr) checkpoints_->save({{name_, saved(keep_)}});
  ever_saved_ = true;
}

void Saver::finish() {
  if (ever_saved_) save();
}

}  // namespace hedgerow
