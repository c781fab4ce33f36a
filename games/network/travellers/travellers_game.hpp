#pragma once

#include "games/network/travellers/census.hpp"
#include "games/network/travellers/routes.hpp"

namespace hedgerow::network {

/// Atomic traffic: every agent picks one of its pair's routes, and is paid minus that route's cost. Each
/// group is a role, whose seats run through the pairs in order.
class TravellersGame final : public Game {
 public:
  /// What the seats of one group are told, a lane for each.
  struct Seats {
    Buffer<std::int32_t> pair, habit;
    Buffer<double> sensitivity, top;
  };

  TravellersGame(const std::shared_ptr<Study>& solved, const Node& keys, Team& team);

  std::unique_ptr<Match> open(const Cohort& cohort, const Wants& wants) const override;
  std::shared_ptr<Findings> blank_findings() const override;

  /// For each pair, a bit for each route that is open in a phase; route 0's where none is.
  std::vector<std::int32_t> open_routes(const Network& phase) const;

  std::shared_ptr<const Study> study;
  Census census;
  RouteSet routes;
  std::vector<Seats> seats;             ///< By group.
  std::vector<std::int32_t> origin_of;  ///< By pair.

 private:
  std::vector<double> route_costs(std::span<const double> link_costs) const;
  std::vector<double> cheapest(std::span<const double> link_costs) const;
  std::vector<std::string> route_names() const;
  void seat(int group, const Role& role, std::span<const double> free_flow, std::span<const double> scales);
  void form_habits(int group, const Assignment& equilibrium);
};

}  // namespace hedgerow::network
