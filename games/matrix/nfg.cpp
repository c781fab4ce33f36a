#include "games/matrix/nfg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "framework/input/file.hpp"
#include "framework/input/node.hpp"
#include "framework/input/number.hpp"

namespace hedgerow {
namespace {

/// The braces, quoted strings and words of a .nfg file.
class Tokens {
 public:
  Tokens(std::string name, std::string_view text) : name_(std::move(name)), rest_(text) {}

  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    throw InputError("{}, line {}: {}", name_, line_, fmt::format(format, std::forward<Args>(args)...));
  }

  /// The first letter of the next token, or 0 at the end.
  char peek() {
    const std::size_t start = rest_.find_first_not_of(" \t\r\n,");
    if (start == rest_.npos) return 0;
    advance(start);
    return rest_.front();
  }

  bool take(char letter) {
    if (peek() != letter) return false;
    advance(1);
    return true;
  }

  void expect(char letter, std::string_view purpose) {
    if (!take(letter)) fail("expected {} {}, but found {}", letter, purpose, shown(word()));
  }

  std::string_view word() {
    if (peek() == 0) return {};
    return advance(std::min(rest_.find_first_of(" \t\r\n,{}\"", 1), rest_.size()));
  }

  std::string text(std::string_view purpose) {
    expect('"', purpose);
    std::string text;
    for (std::size_t i = 0; i < rest_.size(); ++i) {
      if (rest_[i] == '"') {
        advance(i + 1);
        return text;
      }
      if (rest_.substr(i, 2) == "\\\"" || rest_.substr(i, 2) == "\\\\") ++i;
      text += rest_[i];
    }
    fail("a quotation mark is never closed; add the closing \"");
  }

  double payoff() {
    const std::string_view token = word();
    const auto value = parse_number(token);
    if (!value) fail("expected a payoff such as -2.5 or 1/3, but found {}", shown(token));
    if (std::abs(*value) > max_magnitude) fail("{} is beyond the limit of {}", *value, max_magnitude);
    return *value;
  }

  std::size_t whole(std::string_view what, std::size_t least, std::size_t most) {
    const std::string_view token = word();
    const double value = parse_number(token).value_or(-1);
    if (value != std::floor(value) || value < double(least) || value > double(most)) {
      fail("expected {} from {} to {}, but found {}", what, least, most, shown(token));
    }
    return static_cast<std::size_t>(value);
  }

  /// Fails unless exactly `needed` tokens are left, so that a short file never allocates a large table.
  void expect_remaining(std::size_t needed, std::string_view what) {
    peek();
    std::size_t found = 0;
    for (Tokens ahead = *this; !ahead.word().empty();) ++found;
    if (found != needed) fail("found {} {}, but {} are needed for these actions", found, what, needed);
  }

 private:
  static std::string shown(std::string_view token) {
    return token.empty() ? "the end of the file" : fmt::format("'{:.60}'", token);
  }

  std::string_view advance(std::size_t length) {
    const std::string_view passed = rest_.substr(0, length);
    line_ += std::ranges::count(passed, '\n');
    rest_.remove_prefix(length);
    return passed;
  }

  std::string name_;
  std::string_view rest_;
  std::size_t line_ = 1;
};

void read_signature(Tokens& tokens) {
  std::string signature;
  for (int i = 0; i < 3; ++i) {
    for (const unsigned char letter : tokens.word()) signature += static_cast<char>(std::toupper(letter));
  }
  if (signature != "NFG1R" && signature != "NFG1D") {
    tokens.fail("this is not a strategic-form game file, which starts with NFG 1 R");
  }
}

std::vector<std::string> read_names(Tokens& tokens, std::string_view what, std::size_t most) {
  tokens.expect('{', fmt::format("before the {}", what));
  std::vector<std::string> names;
  while (!tokens.take('}')) {
    if (names.size() == most) tokens.fail("there are more {} than the limit of {}", what, most);
    names.push_back(tokens.text("to start a name, or } to end the list"));
    if (names.back().empty()) names.back() = std::to_string(names.size() - 1);
  }
  if (names.empty()) tokens.fail("the list of {} is empty; give at least one", what);
  return names;
}

/// Reads action counts or label lists, and returns the counts. Only labels are stored in `table`.
std::vector<std::size_t> read_actions(Tokens& tokens, PayoffTable& table) {
  tokens.expect('{', "before the actions");
  std::vector<std::size_t> counts;
  std::size_t entries = table.players.size();
  table.actions.resize(table.players.size());
  for (auto& labels : table.actions) {
    if (tokens.peek() == '{') labels = read_names(tokens, "actions", max_table_entries / entries);
    counts.push_back(labels.empty() ? tokens.whole("a number of actions", 1, max_table_entries)
                                    : labels.size());
    entries *= counts.back();
    if (entries > max_table_entries) {
      tokens.fail("the game has more payoffs than the limit of {}", max_table_entries);
    }
  }
  tokens.expect('}', "after the last player's actions");
  return counts;
}

/// The payoffs by outcome and then player. Outcome 0 pays nothing.
std::vector<double> read_outcomes(Tokens& tokens, std::size_t players) {
  std::vector<double> outcomes(players, 0.0);
  while (!tokens.take('}')) {
    tokens.expect('{', "before an outcome");
    tokens.text("to start the outcome's name");
    for (std::size_t player = 0; player < players; ++player) outcomes.push_back(tokens.payoff());
    tokens.expect('}', "after one payoff for each player");
  }
  return outcomes;
}

/// Visits the table's profiles in the file's order, where the first player's action varies fastest.
void in_file_order(const PayoffTable& table, auto visit) {
  const std::size_t profiles = table.profiles();
  for (std::size_t position = 0; position < profiles; ++position) {
    std::size_t profile = 0, rest = position;
    for (const auto& actions : table.actions) {
      profile = profile * actions.size() + rest % actions.size();
      rest /= actions.size();
    }
    visit(profile);
  }
}

std::string in_quotes(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

std::string in_braces(const std::vector<std::string>& names) {
  std::string list = "{ ";
  for (const std::string& name : names) list += in_quotes(name) + ' ';
  return list + '}';
}

}  // namespace

PayoffTable read_nfg(const std::filesystem::path& file) {
  const std::string text = read_text(file);
  Tokens tokens(file.string(), text);
  read_signature(tokens);
  PayoffTable table;
  table.title = tokens.text("to start the title");
  table.players = read_names(tokens, "players", max_nfg_players);
  const std::vector<std::size_t> counts = read_actions(tokens, table);
  if (tokens.peek() == '"') tokens.text("to start the comment");

  const std::size_t players = counts.size();
  std::size_t profiles = 1;
  for (const std::size_t count : counts) profiles *= count;
  const bool by_outcome = tokens.take('{');
  const auto outcomes = by_outcome ? read_outcomes(tokens, players) : std::vector<double>{};
  tokens.expect_remaining(by_outcome ? profiles : profiles * players,
                          by_outcome ? "outcome numbers" : "payoffs");

  for (std::size_t player = 0; player < players; ++player) {
    if (table.actions[player].empty()) table.actions[player] = numbered(counts[player]);
    table.payoffs.emplace_back(profiles);
  }
  in_file_order(table, [&](std::size_t profile) {
    const std::size_t outcome =
        by_outcome ? tokens.whole("an outcome number", 0, outcomes.size() / players - 1) : 0;
    for (std::size_t player = 0; player < players; ++player) {
      table.payoffs[player][profile] = by_outcome ? outcomes[outcome * players + player] : tokens.payoff();
    }
  });
  return table;
}

std::string to_nfg(const PayoffTable& table) {
  const auto players = table.players.empty() ? numbered(table.actions.size()) : table.players;
  std::string text = fmt::format("NFG 1 R {} {}\n\n{{\n", in_quotes(table.title), in_braces(players));
  // OpenSpiel reads only the form that has counts in place of names, and no comment.
  const bool named = std::ranges::any_of(
      table.actions, [](const auto& actions) { return actions != numbered(actions.size()); });
  for (const auto& actions : table.actions)
    text += (named ? in_braces(actions) : std::to_string(actions.size())) + '\n';
  text += named ? "}\n\"\"\n\n" : "}\n\n";
  in_file_order(table, [&](std::size_t profile) {
    for (const auto& payoffs : table.payoffs) {
      std::string number = fmt::format("{} ", payoffs[profile]);
      std::erase(number, '+');  // Gambit rejects "1e+20".
      text += number;
    }
    text.back() = '\n';
  });
  return text;
}

}  // namespace hedgerow
