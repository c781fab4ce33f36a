#include "framework/measures/survey.hpp"

#include "framework/lanes/each_lane.hpp"
#include "framework/measures/agent_sample.hpp"

namespace hedgerow::inline HEDGEROW_ISA {

void Survey::open() {
  std::size_t total = 0;
  for (const Block& block : blocks_) first_row_.push_back(std::exchange(total, total + rows(block)));
  moments_.resize(total);
  sums_.resize(total * replicates_);
}

void Survey::open_with_sample(const Cohort& cohort) {
  open();
  const AgentSample sample(plan_);
  const int replicates = sample.replicates(cohort);
  for (int index = 0; replicates > 0 && index < std::ssize(plan_.groups); ++index) {
    const Group& group = plan_.groups[index];
    const std::vector<double> row(replicates * sample.seats(group));
    kept_.push_back({first_seat(plan_, index), sample.stride(group), sample.seats(group),
                     std::vector(by_action_ ? group.actions.size() : 1, row)});
  }
}

void Survey::take_sample(const Block& block, Rows<const double> values, double factor) {
  auto& [first, stride, seats, kept] = kept_[plan_.squads[block.squad].group];
  const std::int64_t start = block.seat - first, end = start + (block.crowd ? block.size() : block.packs);
  const std::int64_t replicates = std::ssize(kept[0]) / seats;
  for (std::int64_t k = (start + stride - 1) / stride; k * stride < end; ++k) {
    const auto seat = static_cast<int>(k * stride - start);
    for (int a = 0; a < rows(block); ++a) {
      for (int r = 0; r < replicates; ++r) {
        kept[a][r * seats + k] = factor * (block.crowd ? values.row(seat / pack_width, a)[seat % pack_width]
                                                       : values.row(seat, a)[r]);
      }
    }
  }
}

void Survey::take(const Block& block, Rows<const double> values, double factor) {
  if (!kept_.empty()) take_sample(block, values, factor);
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
      if (!kept_.empty()) value.sample = kept_[group].values[a];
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
