#include "framework/report/series.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hedgerow::report {
namespace {

constexpr double fewest_for_quantiles = 10;

int group_of(const Table& table, std::size_t row) {
  const double group = table.number(row, "group");
  return group >= 0 && group < 1e9 ? static_cast<int>(group) : Series::game;
}

auto key_of(const Table& table, std::size_t row) {
  return std::tuple(group_of(table, row), table.text(row, "measure"), table.text(row, "action"));
}

void extend(Curve::Band& band, double low, double high) {
  band.low.push_back(low);
  band.high.push_back(high);
}

}  // namespace

Series::Series(const Stored& stored) {
  const Table means = stored.table("series.csv"), quantiles = stored.table("quantiles.csv");
  for (std::size_t row = 0; row < quantiles.size(); ++row) {
    if (quantiles.number(row, "size") < fewest_for_quantiles) continue;
    std::vector<Curve::Band>& bands = curves_[key_of(quantiles, row)].bands;
    bands.resize(2);
    extend(bands[0], quantiles.number(row, "q05"), quantiles.number(row, "q95"));
    extend(bands[1], quantiles.number(row, "q25"), quantiles.number(row, "q75"));
  }
  for (std::size_t row = 0; row < means.size(); ++row) {
    Curve& curve = curves_[key_of(means, row)];
    const double mean = means.number(row, "mean"), se = means.number(row, "se");
    curve.x.push_back(means.number(row, "round"));
    curve.y.push_back(mean);
    if (curve.bands.size() == 2 || std::isnan(se)) continue;
    curve.bands.resize(1);
    extend(curve.bands[0], mean - 2 * se, mean + 2 * se);
  }
  for (const auto& [key, curve] : curves_) {
    if (!curve.bands.empty() && curve.bands[0].low.size() != curve.x.size())
      throw InputError("{}series.csv: rows of '{:.60}' are missing or changed", stored.prefix,
                       std::get<1>(key));
  }
}

Curve Series::curve(int group, const std::string& measure, const std::string& action) const {
  const auto found = curves_.find({group, measure, action});
  return found == curves_.end() ? Curve{} : found->second;
}

std::string band_words(const Curve& curve) {
  if (curve.bands.empty()) return "";
  return curve.bands.size() == 2 ? " Bands hold the middle 50% and 90% of single values."
                                 : " Bands are two standard errors of the mean.";
}

std::vector<Sighting> sightings(const Stored& stored) {
  const Table table = stored.table("sample.csv");
  std::vector<Sighting> all;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const double round = table.number(row, "round"), replicate = table.number(row, "replicate"),
                 agent = table.number(row, "agent");
    if (all.empty() || std::tie(all.back().round, all.back().replicate, all.back().agent) !=
                           std::tie(round, replicate, agent))
      all.push_back({round, replicate, agent, group_of(table, row), {}});
    all.back().shares.push_back(table.number(row, "share"));
  }
  return all;
}

std::vector<std::size_t> largest(const Numbers& values, std::size_t most) {
  std::vector<std::size_t> places(values.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, std::greater{}, [&](std::size_t place) { return values[place]; });
  places.resize(std::min(places.size(), most));
  std::ranges::sort(places);
  return places;
}

}  // namespace hedgerow::report
