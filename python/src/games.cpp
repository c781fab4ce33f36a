#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "games/custom/batch_game.hpp"
#include "python/src/host.hpp"

namespace hedgerow::python {
namespace {

template <class Base>
struct Hosted : Base {
  Hosted(const py::object& game, Host& own_host, Node own_keys)
      : payoff_method(hold(game.attr("payoff"))), host(own_host), keys(std::move(own_keys)) {
    for (const py::handle role : game.attr("roles")) {
      this->roles.push_back({role.attr("name").cast<std::string>(), role.attr("count").cast<std::int64_t>(),
                             role.attr("action_names").cast<std::vector<std::string>>(),
                             role.attr("low").cast<double>(), role.attr("high").cast<double>()});
    }
  }

  Held payoff_method;
  Host& host;
  Node keys;
};

struct SingleGame : Hosted<CustomGame> {
  using Hosted::Hosted;

  double payoff(int seat, std::span<const int> actions) const override {
    return host.call([&]() -> double {
      const py::object paid = (*payoff_method)(seat, std::vector(actions.begin(), actions.end()));
      if (PyNumber_Check(paid.ptr()) == 0)
        keys.fail("payoff() returned {:.60}; return a number", std::string(py::repr(paid)));
      return py::float_(paid);
    });
  }
};

struct BatchedGame : Hosted<BatchGame> {
  using Hosted::Hosted;

  void payoffs(int seat, std::span<const int> profiles, std::span<double> paid) const override {
    host.call([&] {
      py::array_t<std::int64_t> actions({paid.size(), profiles.size() / paid.size()});
      std::ranges::copy(profiles, actions.mutable_data());
      const py::array_t<double, py::array::c_style | py::array::forcecast> answer(
          (*payoff_method)(seat, actions));
      if (answer.ndim() != 1 || answer.size() != std::ssize(paid))
        keys.fail("payoff() returned the shape {}; return one of ({},)",
                  std::string(py::str(answer.attr("shape"))), paid.size());
      std::copy_n(answer.data(), paid.size(), paid.begin());
    });
  }
};

}  // namespace

GameType python_game(py::handle type, Host& host) {
  auto result = declared<GameType>(type);
  result.make = [type, &host](const Node& keys, const Setting&) {
    const auto make = [&]() -> std::shared_ptr<const CustomGame> {
      const py::object game = construct(type, keys, py::tuple());
      if (type.attr("batched").cast<bool>()) return std::make_shared<BatchedGame>(game, host, keys);
      return std::make_shared<SingleGame>(game, host, keys);
    };
    return derive_game(host.call(make), keys);
  };
  return result;
}

}  // namespace hedgerow::python
