#pragma once

// Studies that keep their work in a folder, so that they survive a crash and can be split into shards.

#include "api/studies.hpp"
#include "framework/store/store.hpp"

namespace hedgerow {

/// Gives the types that a scenario can name.
using Registries = std::function<Registry(const Scenario&)>;

/// Performs any study, "sweep" included, and carries on from whatever the folder holds of it. Pass the
/// output to `write_output`.
Output perform_stored(std::string_view name, const Scenario& scenario, const Registry& registry,
                      Options options, const StudyOptions& own, const Storage& storage);

/// Puts the shards in these folders together. An InputError names any that are missing, unfinished or
/// foreign. The study's input files are looked for in `inputs` or, if that is empty, where the shards found
/// them.
Output merge(const std::vector<std::filesystem::path>& shards, const Registries& registries,
             const Options& options, const Storage& storage, const std::filesystem::path& inputs = {});

/// Whether a study's replicates can be shared out.
inline bool splits_by_replicates(std::string_view study) { return study == "run" || study == "sde"; }

/// Marks a shard as finished, and says so.
Output finish_shard(Store& store);

/// Notes the input files that are read before a study starts, such as plug-ins.
void note_named_inputs(const Scenario& scenario);

}  // namespace hedgerow
