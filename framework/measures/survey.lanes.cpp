#include "framework/measures/survey.hpp"

#include "framework/lanes/each_lane.hpp"

namespace hedgerow::inline HEDGEROW_ISA {

void Survey::open() {
  std::size_t total = 0;
  for (const Block& block : blocks_) first_row_.push_back(std::exchange(total, total + rows(block)));
  moments_.resize(total);
  sums_.resize(total * replicates_);
}

void Survey::take(const Block& block, Rows<const double> values, double factor) {
  for (int a = 0; a < rows(block); ++a) {
    const double shift = factor * *values.row(0, a);
    const auto deviation = [=](auto at) { return factor * at(values)[a] - shift; };
    alignas(64) std::array<double, pack_width> sums{}, squares{};
    add_over_packs(block, sums.data(), deviation);
    add_over_packs(block, squares.data(), [=](auto at) { return deviation(at) * deviation(at); });
    for (int dead = block.live(0); dead < pack_width; ++dead) sums[dead] = squares[dead] = 0;

    const std::size_t row = first_row_[block.index] + a;
    const double sum = sum_lanes(sums.data());
    moments_[row] = Moments::from_sums(block.size(), shift, sum, sum_lanes(squares.data()));
    for (int r = 0; r < replicates_; ++r) {
      sums_[row * replicates_ + r] = block.crowd ? sum + shift * block.size() : sums[r] + shift * block.packs;
    }
  }
}

void Survey::read(std::int64_t round, const std::string& name, std::vector<Reading>& readings) const {
  const bool keeps_each = plan_.measured.each_strategy && (name == "strategy" || name == "final_strategy");
  const auto group_of = [&](const Block& block) { return plan_.squads[block.squad].group; };
  for (auto first = blocks_.begin(), last = first; first != blocks_.end(); first = last) {
    const int group = group_of(*first);
    last = std::find_if(first, blocks_.end(), [&](const Block& block) { return group_of(block) != group; });
    readings.push_back(
        {round, group, name, by_action_, std::vector<Reading::Value>(rows(*first)), keeps_each});
    for (int a = 0; a < rows(*first); ++a) {
      Reading::Value& value = readings.back().values[a];
      std::array<double, pack_width> means{};
      for (auto block = first; block != last; ++block) {
        const std::size_t row = first_row_[block->index] + a;
        value.all.merge(moments_[row]);
        for (int r = 0; r < replicates_; ++r) means[r] += sums_[row * replicates_ + r];
      }
      for (double& mean : means) mean /= static_cast<double>(plan_.groups[group].count);
      value.replicates = Moments::of(std::span(means).first(replicates_));
      if (plan_.by_replicate || keeps_each) value.each.assign(means.begin(), means.begin() + replicates_);
    }
  }
}

std::vector<double> Survey::totals() const {
  std::vector<double> totals(replicates_);
  for (std::size_t i = 0; i < sums_.size(); i += replicates_) {
    for (int r = 0; r < replicates_; ++r) totals[r] += sums_[i + r];
  }
  return totals;
}

}  // namespace hedgerow::inline HEDGEROW_ISA
