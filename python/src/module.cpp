#include <pybind11/numpy.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <future>
#include <thread>

#include "api/farm.hpp"
#include "api/hedgerow.hpp"
#include "api/report.hpp"
#include "api/studies.hpp"
#include "framework/output/text_table.hpp"
#include "framework/plan/plan.hpp"
#include "games/matrix/nfg.hpp"
#include "python/src/host.hpp"

namespace hedgerow::python {
namespace {

using namespace std::chrono_literals;

py::object from_classes(const char* name) { return py::module_::import("hedgerow._classes").attr(name); }

/// Names from users' files need not be UTF-8.
py::str decoded(const std::string& text) { return py::bytes(text).attr("decode")("utf-8", "replace"); }
std::string dumped(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// `simplify` turns any value that JSON has no place for into one that it has.
Json json_of(py::handle value, const py::function& simplify, int depth = 0) {
  if (depth > max_nesting)
    throw InputError("lists and objects are nested beyond the limit of {}", max_nesting);
  if (py::isinstance<py::float_>(value)) return value.cast<double>();
  if (value.is_none()) return nullptr;
  if (py::isinstance<py::bool_>(value)) return value.cast<bool>();
  if (py::isinstance<py::str>(value)) return value.cast<std::string>();
  if (py::isinstance<py::int_>(value)) {
    int overflow = 0;
    const std::int64_t whole = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
    return overflow == 0 ? Json(whole) : parse_json(std::string(py::str(value)));
  }
  Json json = py::isinstance<py::dict>(value) ? Json::object() : Json::array();
  if (json.is_object()) {
    for (const auto& [key, item] : value.cast<py::dict>())
      json[std::string(py::str(key))] = json_of(item, simplify, depth + 1);
  } else if (py::isinstance<py::list>(value) || py::isinstance<py::tuple>(value)) {
    for (const py::handle item : value) json.push_back(json_of(item, simplify, depth + 1));
  } else {
    return json_of(simplify(value), simplify, depth + 1);
  }
  return json;
}

/// A scenario, and the code that it may use.
struct Job {
  Scenario scenario;
  bool allow_code = false;

  Registry registry(Registry types) const {
    return registry_for(scenario, allow_code ? Permission(hedgerow::allow_code) : Permission{},
                        std::move(types));
  }
};

using Report = decltype(Options::progress);
using Work = std::function<void(const Scenario&, const Registry&, Report)>;

void check_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

/// Works on another thread while this one watches for Ctrl-C. Work that is slow to notice is left behind, to
/// stop by itself, so it must own all that it uses.
void work_apart(const Job& job, const Work& work) {
  const auto stop = std::make_shared<std::atomic<bool>>(false);
  std::packaged_task<void()> task([=] {
    work(job.scenario, job.registry(builtins()), [stop](double) {
      if (*stop) throw Raised("interrupted");
    });
  });
  std::future<void> done = task.get_future();
  std::thread(std::move(task)).detach();
  const auto wait = [&](auto time) {
    const py::gil_scoped_release released;
    return done.wait_for(time) == std::future_status::ready;
  };
  try {
    while (!wait(50ms)) check_signals();
  } catch (...) {
    *stop = true;
    wait(500ms);
    throw;
  }
  done.get();
}

/// Works on this thread, where Ctrl-C and a debugger reach the code of Python's own agents and games.
void work_here(const Job& job, const py::list& types, const Work& work) {
  Host host;
  Registry registry = builtins();
  for (const py::handle type : types) {
    type.attr("is_game").cast<bool>() ? registry.add(python_game(type, host))
                                      : registry.add(python_agent(type, host));
  }
  auto checked = std::chrono::steady_clock::now();
  try {
    const py::gil_scoped_release released;
    work(job.scenario, job.registry(std::move(registry)), [&](double) {
      if (!host.interrupted && std::chrono::steady_clock::now() - checked < 50ms) return;
      host.call(check_signals);
      checked = std::chrono::steady_clock::now();
    });
  } catch (const Raised&) {
    throw py::error_already_set(*host.error);
  } catch (const AgentFailure& failure) {
    if (!host.error) throw;
    if (!host.interrupted) {
      py::raise_from(*host.error, from_classes("AgentFailure").ptr(), printable(failure.what()).c_str());
      throw py::error_already_set();
    }
  }
  // A tournament takes an interruption for a forfeit.
  if (host.interrupted) throw py::error_already_set(*host.error);
}

/// Returns `compute(scenario, registry, progress)`, worked out without the GIL.
template <class T>
T worked_out(const Job& job, const py::list& types, auto compute) {
  const auto answer = std::make_shared<T>();
  const Work work = [=](const Scenario& scenario, const Registry& registry, Report progress) {
    *answer = compute(scenario, registry, std::move(progress));
  };
  types.empty() ? work_apart(job, work) : work_here(job, types, work);
  return std::move(*answer);
}

Output perform(const Job& job, const py::list& types, const std::string& name, unsigned threads, bool series,
               const StudyOptions& own) {
  return worked_out<Output>(
      job, types, [=](const Scenario& scenario, const Registry& registry, Report progress) {
        return study(name).perform(
            scenario, registry, {.threads = threads, .series = series, .progress = std::move(progress)}, own);
      });
}

PayoffTable table(const Job& job, const py::list& types) {
  return worked_out<PayoffTable>(job, types,
                                 [](const Scenario& scenario, const Registry& registry, const Report&) {
                                   return payoff_table(scenario, registry);
                                 });
}

/// How many seats a game has. Nothing for one that sets its groups' counts itself.
std::optional<std::int64_t> seats(const Job& job, const py::list& types) {
  using Count = std::optional<std::int64_t>;
  return worked_out<Count>(job, types, [](const Scenario& scenario, const Registry& registry, const Report&) {
    Json copy;
    return scenario.read(copy, [&](const Node& root) -> Count {
      if (!declare_game(root, registry).group_parameters.empty()) return {};
      const auto game = make_game(root, registry);
      std::int64_t count = 0;
      for (const Role& role : game->roles) count += role.count;
      return count;
    });
  });
}

/// A sweep that has been checked. It holds its folder until it is closed.
class OpenSweep {
 public:
  OpenSweep(Job job, py::list types, const StudyOptions& own, const std::filesystem::path& out, bool replace,
            std::optional<double> checkpoint, unsigned threads)
      : job_(std::move(job)), types_(std::move(types)), threads_(threads) {
    const Storage storage{.folder = out, .replace = replace, .checkpoint_seconds = checkpoint};
    sweep_ = worked_out<std::shared_ptr<Sweep>>(
        job_, types_, [=](const Scenario& scenario, const Registry& registry, Report progress) {
          auto sweep = std::make_shared<Sweep>(scenario, registry, own, storage);
          sweep->check(registry, {.threads = threads, .progress = std::move(progress)});
          return sweep;
        });
  }

  Output estimate() const { return step(&Sweep::estimate); }
  Output finish() const { return step(&Sweep::finish); }

  py::bytes farm(std::int64_t workers) { return farm_.emplace(*sweep_, workers).parcel(); }
  std::optional<py::bytes> next_task() { return farm_.value().next_task(); }
  void accept(std::string_view answer) { farm_.value().accept(answer); }
  void give_up(std::string_view task, const std::string& reason) { farm_.value().give_up(task, reason); }

  void close() {
    farm_.reset();
    if (const auto sweep = std::exchange(sweep_, nullptr)) sweep->store().commit();
  }

 private:
  Output step(Output (Sweep::*part)(const Registry&, const Options&)) const {
    // The work may outlive this call for a moment, and must not hold the folder for that long.
    return worked_out<Output>(
        job_, types_,
        [part, weak = std::weak_ptr(sweep_), threads = threads_](const Scenario&, const Registry& registry,
                                                                 Report progress) {
          const std::shared_ptr<Sweep> sweep(weak);
          Output output =
              (*sweep.*part)(registry, {.threads = threads, .series = true, .progress = std::move(progress)});
          if (output.store) write_output(output.store->storage().folder, output);
          output.store = nullptr;
          return output;
        });
  }

  Job job_;
  py::list types_;
  unsigned threads_;
  std::shared_ptr<Sweep> sweep_;
  std::optional<Farm> farm_;
};

py::bytes answer(const std::string& parcel, const std::string& task, const std::filesystem::path& folder,
                 const py::list& types, bool allow_code, unsigned threads) {
  const Job job{{Json::object()}, allow_code};
  return worked_out<std::string>(job, types, [=](const Scenario&, const Registry& registry, Report progress) {
    const auto registries = [&](const Scenario& scenario) {
      return Job{scenario, allow_code}.registry(registry);
    };
    return perform_task(parcel, task, folder, registries,
                        {.threads = threads, .progress = std::move(progress)});
  });
}

void bind_sweep(py::module_& module) {
  py::class_<OpenSweep>(module, "Sweep")
      .def(py::init<Job, py::list, StudyOptions, std::filesystem::path, bool, std::optional<double>,
                    unsigned>())
      .def("estimate", &OpenSweep::estimate)
      .def("finish", &OpenSweep::finish)
      .def("farm", &OpenSweep::farm)
      .def("next_task", &OpenSweep::next_task)
      .def("accept", &OpenSweep::accept)
      .def("give_up", &OpenSweep::give_up)
      .def("close", &OpenSweep::close);
  module.def("perform_task", answer);
}

void bind_job(py::module_& module) {
  py::class_<Job>(module, "Job")
      .def(py::init([](py::handle scenario, const py::function& simplify) {
        return Job{{json_of(scenario, simplify)}};
      }))
      .def_static("load", [](const std::string& name,
                             const std::filesystem::path& file) { return Job{study(name).load(file)}; })
      .def_readwrite("allow_code", &Job::allow_code)
      .def("get", [](const Job& job,
                     const std::string& key) { return dumped(job.scenario.json.value(key, Json())); })
      .def("set", [](Job& job, const std::string& key, py::handle value,
                     const py::function& simplify) { job.scenario.set(key, json_of(value, simplify)); })
      .def("perform", perform)
      .def("table", table)
      .def("seats", seats);
}

py::dict files_of(const Output& output) {
  py::dict files;
  for (const File& file : output.files) files[file.name.c_str()] = py::bytes(file.text);
  return files;
}

py::tuple packed(const Output& output) {
  return py::make_tuple(dumped(output.json), py::bytes(output.text), files_of(output));
}

Output unpacked(const py::tuple& state) {
  Output output{Json::parse(state[0].cast<std::string>()), state[1].cast<std::string>()};
  for (const auto& [name, text] : state[2].cast<py::dict>())
    output.files.push_back({name.cast<std::string>(), text.cast<std::string>()});
  return output;
}

void bind_output(py::module_& module) {
  const auto without_gil = py::call_guard<py::gil_scoped_release>();
  py::class_<Output>(module, "Output")
      .def(py::pickle(&packed, &unpacked))
      .def("json", [](const Output& output) { return dumped(output.json); })
      .def("text", [](const Output& output) { return decoded(output.text); })
      .def("files", files_of)
      .def(
          "figures", [](const Output& output) { return dumped(figures(output.json, output.files)); },
          without_gil)
      .def(
          "write",
          [](const Output& output, const std::filesystem::path& folder) { write_output(folder, output); },
          without_gil);

  py::class_<PayoffTable>(module, "Table")
      .def("nfg",
           [](PayoffTable game, bool names) {
             if (!names)
               for (auto& actions : game.actions) actions = numbered(actions.size());
             return py::bytes(to_nfg(game));
           })
      .def("payoffs", [](const PayoffTable& game) {
        std::vector<std::size_t> shape{game.players.size()};
        for (const auto& actions : game.actions) shape.push_back(actions.size());
        py::array_t<double> array(shape);
        double* out = array.mutable_data();
        for (const auto& payoffs : game.payoffs) out = std::ranges::copy(payoffs, out).out;
        return array;
      });
}

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    py::set_error(from_classes("InputError"), decoded(printable(error.what())));
  } catch (const AgentFailure& error) {
    py::set_error(from_classes("AgentFailure"), decoded(printable(error.what())));
  }
}

}  // namespace

std::string describe(const py::error_already_set& raised) {
  const py::object trace = raised.trace() ? raised.trace() : py::none();
  return from_classes("describe")(raised.value(), trace).cast<std::string>();
}

py::object construct(py::handle type, const Node& keys, const py::tuple& arguments) {
  try {
    return type.attr("make")(dumped(keys.json()), *arguments);
  } catch (const py::error_already_set& raised) {
    if (raised.matches(from_classes("InputError"))) keys.fail("{}", std::string(py::str(raised.value())));
    throw;
  }
}

}  // namespace hedgerow::python

PYBIND11_MODULE(_core, module) {
  using namespace hedgerow::python;
  py::register_local_exception_translator(translate);
  module.def("version", hedgerow::version);
  bind_job(module);
  bind_output(module);
  bind_sweep(module);
  bind_turns(module);
}
