#include "python/src/turns.hpp"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "python/src/host.hpp"

namespace hedgerow::python {
namespace {

/// An array of `value(member)`.
template <class Own>
auto column(std::vector<Own>& all, auto value) {
  py::array_t<decltype(value(all[0]))> array(std::ssize(all));
  std::ranges::transform(all, array.mutable_data(), value);
  return array;
}

/// An array of `value(member, k)`, for k below `width`.
template <class Own>
auto matrix(std::vector<Own>& all, py::ssize_t width, auto value) {
  py::array_t<decltype(value(all[0], 0))> array({std::ssize(all), width});
  auto* out = array.mutable_data();
  for (Own& own : all) {
    for (int k = 0; k < width; ++k) *out++ = value(own, k);
  }
  return array;
}

/// The property of a batch that has `field` of each member, as a T.
template <class Own, class T>
auto each(auto field) {
  return
      [field](Several<Own>& batch) { return column(batch.all, [&](Own& own) -> T { return own.*field; }); };
}

int below(Random& random, int count) {
  if (count < 1) throw py::value_error("below(count) needs a count of at least 1");
  return random.below(count);
}

template <class Own>
py::class_<Several<Own>> bind_batch(py::module_& module, const char* name) {
  using Batch = Several<Own>;
  return py::class_<Batch>(module, name)
      .def_property_readonly("round", [](Batch& batch) { return batch.all[0].round; })
      .def_property_readonly("member", each<Own, std::int64_t>(&Own::member))
      .def_property_readonly("signal", each<Own, std::int64_t>(&Own::signal))
      .def_property_readonly(
          "seat",
          [](Batch& batch) {
            return column(batch.all, [](Own& own) { return static_cast<std::int64_t>(own.random.seat()); });
          })
      .def_property_readonly("open",
                             [](Batch& batch) {
                               return matrix(batch.all, batch.all[0].actions,
                                             [](Own& own, int a) { return own.is_open(a); });
                             })
      .def_property_readonly("others",
                             [](Batch& batch) {
                               return matrix(batch.all, std::ssize(batch.all[0].others),
                                             [](Own& own, int k) -> std::int64_t { return own.others[k]; });
                             })
      .def("uniform",
           [](Batch& batch) { return column(batch.all, [](Own& own) { return own.random.uniform(); }); })
      .def("normal",
           [](Batch& batch) { return column(batch.all, [](Own& own) { return own.random.normal(); }); })
      .def("below", [](Batch& batch, int count) {
        return column(batch.all, [=](Own& own) -> std::int64_t { return below(own.random, count); });
      });
}

void bind_seat(py::module_& module) {
  py::class_<Seat>(module, "Seat")
      .def_readonly("actions", &Seat::actions)
      .def_readonly("action_names", &Seat::action_names)
      .def_readonly("low", &Seat::low)
      .def_readonly("high", &Seat::high)
      .def_readonly("scale", &Seat::scale)
      .def_readonly("noise", &Seat::noise)
      .def_readonly("rounds", &Seat::rounds)
      .def_readonly("signals", &Seat::signals)
      .def_readonly("habit", &Seat::habit)
      .def_readonly("others", &Seat::others)
      .def_property_readonly("spread", &Seat::spread)
      .def_property_readonly("table", [](const Seat& seat) {
        return seat.table ? py::cast(*seat.table) : py::object(py::none());
      });
}

}  // namespace

void bind_turns(py::module_& module) {
  bind_seat(module);
  py::class_<OwnTurn>(module, "Turn")
      .def_readonly("round", &OwnTurn::round)
      .def_readonly("signal", &OwnTurn::signal)
      .def_property_readonly("others",
                             [](OwnTurn& own) { return std::vector(own.others.begin(), own.others.end()); })
      .def_property_readonly("open",
                             [](OwnTurn& own) {
                               py::list open;
                               for (int a = 0; a < own.actions; ++a) open.append(own.is_open(a));
                               return open;
                             })
      .def("uniform", [](OwnTurn& own) { return own.random.uniform(); })
      .def("normal", [](OwnTurn& own) { return own.random.normal(); })
      .def("below", [](OwnTurn& own, int count) { return below(own.random, count); });

  using Seen = OwnObservation;
  py::class_<Seen, OwnTurn>(module, "Observation")
      .def_readonly("action", &Seen::action)
      .def_readonly("chance", &Seen::chance)
      .def_readonly("payoff", &Seen::payoff)
      .def_property_readonly("payoffs",
                             [](Seen& own) { return std::vector(own.payoffs.begin(), own.payoffs.end()); });

  bind_batch<OwnTurn>(module, "Turns");
  bind_batch<Seen>(module, "Observations")
      .def_property_readonly("action", each<Seen, std::int64_t>(&Seen::action))
      .def_property_readonly("chance", each<Seen, double>(&Seen::chance))
      .def_property_readonly("payoff", each<Seen, double>(&Seen::payoff))
      .def_property_readonly("payoffs", [](Several<Seen>& batch) {
        return matrix(batch.all, std::ssize(batch.all[0].payoffs),
                      [](Seen& own, int a) { return own.payoffs[a]; });
      });
}

}  // namespace hedgerow::python
