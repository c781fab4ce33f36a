#include <unistd.h>

#include <CLI/CLI.hpp>

#include <cstdio>

#include "cli/command.hpp"
#include "cli/progress_bar.hpp"
#include "framework/output/text_table.hpp"

namespace hedgerow::cli {
namespace {

std::vector<Command> commands() {
  return {
      run_command(),        sde_command(),   compare_command(), solve_command(),
      tournament_command(), sweep_command(), merge_command(),   list_command(),
      new_command(),        check_command(), serve_command(),   report_command(),
  };
}

void declare(CLI::App& app, const Command& command, Arguments& arguments) {
  CLI::App& sub = *app.add_subcommand(command.name, command.help)->footer("Example: " + command.example);
  for (const Option& option : command.options) {
    const auto keep = [&arguments, name = option.name](const std::string& value) {
      arguments.own[name] = value;
    };
    if (option.value.empty()) {
      sub.add_flag_callback(
          option.name, [=] { keep(""); }, option.help);
    } else if (option.value.ends_with("...")) {
      sub.add_option(option.name, arguments.many, option.help)->type_name("DIR")->required(option.required);
    } else {
      sub.add_option_function<std::string>(option.name, keep, option.help)
          ->type_name(option.value)
          ->required(option.required);
    }
  }
  sub.add_flag("--json", arguments.json, "Print the result as JSON, and nothing else");
  sub.add_flag("--allow-code", arguments.allow_code, "Let the scenario start programs and load plug-ins");
  if (!command.studies) return;
  sub.add_option("--out", arguments.out, "Write result.json, tidy CSV files and report.html to this folder")
      ->type_name("DIR");
  sub.add_option("--threads", arguments.threads,
                 "How many threads (default: one a core); the result is the same")
      ->type_name("N")
      ->check(CLI::Range(0, 4096).description(""));
  sub.add_option("--seed", arguments.seed, "Replaces the scenario's seed")->type_name("N");
  sub.add_option("--set", arguments.settings, "Replaces a key of the scenario, such as agents.0.rate=0.1")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  if (!command.stores) return;
  sub.add_flag("--replace", arguments.replace, "Delete any other study that the --out folder holds");
  sub.add_option("--checkpoint", arguments.checkpoint,
                 "Save unfinished work this often (default: 10, or more if saving is slow)")
      ->type_name("SECONDS");
}

int perform(const Command& command, const Arguments& arguments) {
  if (!arguments.out.empty()) prepare_folder(arguments.out);
  if (!arguments.out.empty() && !command.stores) require_no_store(arguments.out);
  ProgressBar bar;
  Options options{.threads = arguments.threads, .series = !arguments.out.empty()};
  if (isatty(STDERR_FILENO) != 0) options.progress = [&](double done) { bar.show(done); };

  Output output = command.perform(arguments, options);
  bar.clear();
  const std::string text = arguments.json ? json_text(output.json) : output.text;
  const int status = output.status;
  // The result is shown first, so that it is not lost if the files cannot be written.
  const bool shown = std::fputs(text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0;
  if (!arguments.out.empty()) write_output(arguments.out, std::move(output));
  if (!shown) throw std::runtime_error("cannot write to standard output");
  if (command.studies) fmt::print(stderr, "took {:.3f} s with {}\n", bar.seconds(), name(best_isa()));
  return status;
}

int parse_and_perform(int count, char** words) {
  CLI::App app("hedgerow: learning in games", "hedgerow");
  app.set_version_flag("--version", std::string(version()));
  app.footer(
      "Exit status: 0 done, 2 bad input, 1 any other failure.\nHEDGEROW_ISA=scalar|avx2|avx512 caps the "
      "instruction set.");
  app.require_subcommand(0, 1);
  Arguments arguments;
  const std::vector<Command> all = commands();
  std::vector<std::string> names;
  for (const Command& command : all) {
    declare(app, command, arguments);
    names.push_back(command.name);
  }
  if (count > 1 && words[1][0] != '-' && std::ranges::count(names, words[1]) == 0) {
    throw InputError("unknown command '{}'; {}", words[1], suggest(words[1], names));
  }
  try {
    app.parse(count, words);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    throw InputError("{}; see --help", error.what());
  }
  for (const Command& command : all) {
    if (app.got_subcommand(command.name)) return perform(command, arguments);
  }
  std::fputs(app.help().c_str(), stderr);
  return 2;
}

int complain(std::string_view message, int status) {
  std::fprintf(stderr, "hedgerow: %s\n", printable(message).c_str());
  return status;
}

}  // namespace
}  // namespace hedgerow::cli

// Ctrl-C keeps its default action, which is as prompt as can be. Nothing is lost by it: the store
// changes by transactions, and other files are written only at the end, each by a rename.
int main(int count, char** words) {
  using namespace hedgerow;
  try {
    return cli::parse_and_perform(count, words);
  } catch (const InputError& error) {
    return cli::complain(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return cli::complain("out of memory", 1);
  } catch (const std::exception& error) {
    return cli::complain(error.what(), 1);
  }
}
