#pragma once

#include <string>
#include <vector>

#include "framework/contracts/archive.hpp"
#include "framework/output/files.hpp"

namespace hedgerow {

/// What a game reports beyond its measures, such as a table by link. Each match leaves one.
class Findings {
 public:
  virtual ~Findings() = default;

  /// Takes in those of later replicates of the same game.
  virtual void merge(const Findings& later) = 0;
  /// Saves them, or restores them into Game::blank_findings(). False if it cannot.
  virtual bool keep(Archive& /*archive*/) { return false; }

  /// Adds keys of its own to result.json.
  virtual void add_to(Json& result) const = 0;
  /// For people, below the measures.
  virtual std::string text() const = 0;
  virtual std::vector<std::string> notes() const = 0;
  virtual std::vector<File> files() const = 0;
};

}  // namespace hedgerow
