#pragma once

#include <map>

#include "api/hedgerow.hpp"

namespace hedgerow::cli {

/// A command's own option, such as {"--gap", "G", "..."}, or its positional argument where the name has no
/// dashes.
struct Option {
  std::string name;
  std::string value;  ///< What help calls its value. Empty for a flag.
  std::string help;
  bool required = false;
};

/// What the user typed.
struct Arguments {
  bool json = false;
  std::filesystem::path out;
  unsigned threads = 0;
  std::string seed;
  std::vector<std::string> settings;
  bool allow_code = false;
  std::map<std::string, std::string> own;  ///< The command's own options that were given, by name.

  /// The file that the argument `name` gives, with --set and --seed applied.
  Scenario scenario(const std::string& name = "SCENARIO") const;
  /// The types that a scenario can name. It may run code with --allow-code, or if the user agrees at a
  /// prompt.
  Registry registry(const Scenario& scenario) const;
};

/// What a command has to show.
struct Output {
  Json json;
  std::string text;           ///< For people.
  std::vector<File> files{};  ///< For --out, beside result.json.
  int status = 0;             ///< The exit status.
};

struct Command {
  std::string name, help, example;
  std::vector<Option> options;
  bool studies =
      true;  ///< It takes the options that all studies share; otherwise just --json and --allow-code.
  /// `options` has the threads, the progress bar, and whether time series are wanted.
  Output (*perform)(const Arguments& arguments, const Options& options);
};

Command run_command();
Command solve_command();
Command tournament_command();
Command list_command();
Command new_command();
Command check_command();
Command serve_command();

}  // namespace hedgerow::cli
