#include "games/network/files/tntp.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <unordered_map>

#include "framework/input/file.hpp"
#include "framework/input/node.hpp"
#include "framework/input/number.hpp"

namespace hedgerow::network {
namespace {

bool same_word(std::string_view a, std::string_view b) {
  return boost::iequals(a, b, std::locale::classic());
}

/// A TNTP file, line by line and word by word, without its comments.
class Lines {
 public:
  explicit Lines(const std::filesystem::path& file)
      : name_(file.string()), text_(read_text(file)), rest_(text_) {
    if (text_.find('\n') == text_.npos) std::ranges::replace(text_, '\r', '\n');
  }

  /// Moves to the next line that has a word. A colon is a word by itself.
  bool next() {
    words_.clear();
    while (words_.empty() && !rest_.empty()) {
      const std::size_t end = std::min(rest_.find('\n'), rest_.size());
      line_ = rest_.substr(0, end);
      line_ = line_.substr(0, line_.find('~'));
      rest_.remove_prefix(std::min(end + 1, rest_.size()));
      ++number_;
      split(line_);
    }
    return !words_.empty();
  }

  /// Reads the lines such as "<NUMBER OF ZONES> 24".
  void read_metadata() {
    while (next()) {
      const std::size_t open = line_.find('<'), close = line_.find('>');
      if (open >= close || close == std::string_view::npos) continue;
      const std::string key =
          boost::to_upper_copy(std::string(line_.substr(open + 1, close - open - 1)), std::locale::classic());
      if (key == "END OF METADATA") return;
      words_.clear();
      split(line_.substr(close + 1));
      if (!words_.empty()) metadata_[key] = {words_[0], number_};
    }
    throw InputError("{}: there is no line <END OF METADATA>, so this is not a TNTP net or trips file",
                     name_);
  }

  /// The value of a metadata key.
  std::optional<double> stated(const std::string& key) {
    const auto found = metadata_.find(key);
    if (found == metadata_.end()) return std::nullopt;
    const int current = std::exchange(number_, found->second.second);
    const double value = amount(found->second.first, key);
    number_ = current;
    return value;
  }

  double number(std::string_view word, std::string_view what) const {
    const std::optional<double> value = parse_number(word);
    if (!value || std::abs(*value) > max_magnitude) {
      fail("{} is '{:.40}'; write a finite number with a decimal point, such as 1.5", what, word);
    }
    return *value;
  }

  double amount(std::string_view word, std::string_view what) const {
    const double value = number(word, what);
    if (value < 0) fail("{} is {}; it cannot be negative", what, word);
    return value;
  }

  std::int64_t id(std::string_view word, std::string_view what) const {
    std::int64_t whole = 0;
    if (const auto [end, error] = std::from_chars(word.begin(), word.end(), whole);
        error == std::errc{} && end == word.end())
      return whole;
    const double value = number(word, what);
    if (value != std::floor(value) || std::abs(value) > 0x1p53)
      fail("{} is {}; write a whole number", what, word);
    return static_cast<std::int64_t>(value);
  }

  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    throw InputError("{}, line {}: {}", name_, number_, fmt::format(format, std::forward<Args>(args)...));
  }

  const std::vector<std::string_view>& words() const { return words_; }
  const std::string& name() const { return name_; }

 private:
  void split(std::string_view line) {
    const auto blank = [](char c) { return static_cast<unsigned char>(c) <= ' ' || c == ';'; };
    for (std::size_t at = 0; at < line.size();) {
      const std::size_t begin = at++;
      if (blank(line[begin])) continue;
      while (line[begin] != ':' && at < line.size() && !blank(line[at]) && line[at] != ':') ++at;
      words_.emplace_back(line.data() + begin, at - begin);
    }
  }

  std::string name_, text_;
  std::string_view rest_, line_;
  int number_ = 0;
  std::vector<std::string_view> words_;
  std::map<std::string, std::pair<std::string_view, int>> metadata_;
};

using NodeIds = std::unordered_map<std::int64_t, int>;

/// Columns: from, to, capacity, length, free-flow time, b, power, and optionally speed, toll and type.
Link read_link(const Lines& net, const Weights& weights) {
  const auto& words = net.words();
  const double capacity = net.amount(words[2], "the capacity");
  const Delay::Bpr bpr{net.amount(words[4], "the free-flow time"), net.amount(words[5], "b"),
                       net.amount(words[6], "the power")};
  if (capacity == 0 && bpr.time * bpr.b > 0)
    net.fail("the capacity is 0, so the link's time is infinite; give a capacity or remove the link");
  const double toll = words.size() > 8 ? net.amount(words[8], "the toll") : 0;
  return {.delay = {bpr, capacity > 0 ? capacity : 1},
          .fixed = *weights.toll * toll + *weights.distance * net.amount(words[3], "the length")};
}

NodeIds read_links(Lines& net, Weights weights, Network& network) {
  if (!weights.toll) weights.toll = net.stated("TOLL FACTOR").value_or(0);
  if (!weights.distance) weights.distance = net.stated("DISTANCE FACTOR").value_or(0);
  std::vector<std::int64_t> ends;
  for (std::size_t columns = 0; net.next();) {
    const auto& words = net.words();
    if (same_word(words[0], "origin"))
      net.fail("this is a trips file, given as 'net'; swap 'net' and 'trips'");
    if (columns == 0) columns = std::max<std::size_t>(words.size(), 7);
    if (words.size() != columns) {
      net.fail(
          "found {} values, but a link needs {}: from, to, capacity, length, free-flow time, b, power and so "
          "on, with spaces or tabs between",
          words.size(), columns);
    }
    ends.push_back(net.id(words[0], "the first node"));
    ends.push_back(net.id(words[1], "the second node"));
    network.links.push_back(read_link(net, weights));
  }
  const auto count = static_cast<double>(network.links.size());
  if (const double stated = net.stated("NUMBER OF LINKS").value_or(count); stated != count) {
    throw InputError("{}: <NUMBER OF LINKS> is {}, but {} follow; restore the links, or correct that line",
                     net.name(), stated, count);
  }

  std::vector<std::int64_t> sorted = ends;
  std::ranges::sort(sorted);
  const double first_through = net.stated("FIRST THRU NODE").value_or(-never);
  NodeIds ids;
  for (const std::int64_t id : sorted) {
    if (ids.try_emplace(id, static_cast<int>(ids.size())).second) {
      network.nodes.push_back({std::to_string(id), static_cast<double>(id) >= first_through});
    }
  }
  for (std::size_t link = 0; link < network.links.size(); ++link) {
    network.links[link].from = ids[ends[2 * link]];
    network.links[link].to = ids[ends[2 * link + 1]];
  }
  network.name_links();
  return ids;
}

/// Blocks of "Origin 1" and then "2 : 100.0; 3 : 50.0;".
std::vector<Pair> read_trips(Lines& trips, const NodeIds& ids, double last_zone) {
  const auto node = [&](std::int64_t zone) {
    const auto found = ids.find(zone);
    if (found == ids.end())
      trips.fail(
          "zone {} has trips, but no link of the network touches it; check that the net and trips files "
          "belong together",
          zone);
    if (static_cast<double>(zone) > last_zone)
      trips.fail(
          "zone {} has trips, but the network has only {} zones; check that the net and trips files belong "
          "together",
          zone, last_zone);
    return found->second;
  };
  std::vector<Pair> entries;
  std::optional<std::int64_t> origin;
  while (trips.next()) {
    std::span words = trips.words();
    if (words.size() >= 2 && same_word(words[0], "origin")) {
      origin = trips.id(words[1], "the origin");
      words = words.subspan(2);
    }
    if (!origin) trips.fail("expected a line such as 'Origin 1'; is this the trips file?");
    for (; !words.empty(); words = words.subspan(3)) {
      if (words.size() < 3 || words[1] != ":") trips.fail("expected 'zone : trips;' at '{:.40}'", words[0]);
      const std::int64_t destination = trips.id(words[0], "the destination");
      const double amount = trips.amount(words[2], "the number of trips");
      if (amount > 0) entries.push_back({node(*origin), node(destination), amount});
    }
  }
  return entries;
}

void read_points(const std::filesystem::path& file, std::map<std::string, Point>& points) {
  try {
    const Json collection = Json::parse(read_text(file));
    for (const Json& feature : collection.at("features")) {
      const Json &id = feature.contains("id") ? feature["id"] : feature.at("properties").at("id"),
                 &xy = feature.at("geometry").at("coordinates");
      points[id.is_string() ? id.get<std::string>() : fmt::format("{}", id.get<double>())] = {xy.at(0),
                                                                                              xy.at(1)};
    }
  } catch (const Json::exception& error) {
    throw InputError("{}: expected GeoJSON points that each have an \"id\" ({})", file.string(),
                     error.what());
  }
}

void read_node_rows(const std::filesystem::path& file, std::map<std::string, Point>& points) {
  for (Lines lines(file); lines.next();) {
    const auto& words = lines.words();
    if (points.empty() && std::isdigit(static_cast<unsigned char>(words[0][0])) == 0) continue;
    if (words.size() != 3)
      lines.fail("found {} values, but a node needs 3: its number, x and y", words.size());
    points[std::to_string(lines.id(words[0], "the node"))] = {lines.number(words[1], "x"),
                                                              lines.number(words[2], "y")};
  }
}

}  // namespace

Network read_tntp(const std::filesystem::path& net, const std::filesystem::path& trips,
                  const Weights& weights) {
  Network network;
  Lines links(net);
  links.read_metadata();
  const NodeIds ids = read_links(links, weights, network);
  Lines demand(trips);
  demand.read_metadata();
  // Zones are the first nodes, unless the file numbers its nodes in some way of its own.
  const double nodes = links.stated("NUMBER OF NODES").value_or(0);
  const bool from_one =
      std::ranges::all_of(ids, [&](const auto& id) { return static_cast<double>(id.first) <= nodes; });
  network.set_demand(
      read_trips(demand, ids, from_one ? links.stated("NUMBER OF ZONES").value_or(never) : never));
  // Published totals are rounded to as few as six digits. A larger difference means that trips were lost.
  const double total = network.trips() + network.intrazonal,
               stated = demand.stated("TOTAL OD FLOW").value_or(total);
  if (std::abs(total - stated) > std::max(1e-4 * stated, 0.5)) {
    throw InputError(
        "{}: <TOTAL OD FLOW> is {:.10g}, but the trips add up to {:.10g}; restore the trips, or correct that "
        "line",
        demand.name(), stated, total);
  }
  return network;
}

void read_coordinates(const std::filesystem::path& file, Network& network) {
  std::map<std::string, Point> points;
  if (boost::iends_with(file.string(), "json")) {
    read_points(file, points);
  } else {
    read_node_rows(file, points);
  }
  for (Place& node : network.nodes) {
    const auto found = points.find(node.name);
    if (found == points.end())
      throw InputError("{}: node {} has no coordinates; add it, or leave this file out", file.string(),
                       node.name);
    node.point = found->second;
  }
  network.geographic = network.fits_the_globe();
}

}  // namespace hedgerow::network
