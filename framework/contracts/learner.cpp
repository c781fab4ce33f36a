#include "framework/contracts/learner.hpp"

namespace hedgerow {

void AgentFailure::blame(std::int64_t seat, const std::string& name) {
  try {
    throw;
  } catch (const AgentFailure& failure) {
    throw AgentFailure(failure.seat, failure.reason, name);
  } catch (const std::exception& error) {
    throw AgentFailure(seat, error.what(), name);
  } catch (...) {
    throw AgentFailure(seat, "it threw something that is not a std::exception", name);
  }
}

}  // namespace hedgerow
