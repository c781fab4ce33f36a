#pragma once

#include "framework/output/files.hpp"

namespace hedgerow {

/// What to say and show about any study, from its result.json and the files beside it:
///
///     {"title": text, "setting": text, "finding": [sentences], "notes": [sentences],
///      "figures": [{"name": identifier, "title": text, "caption": text, "spec": {"data", "layout"}}]}
///
/// A spec is a whole plotly figure, and may have "frames". Text outside the specs is plain. A figure whose
/// file is missing is left out.
Json figures(const Json& result, const std::vector<File>& files);

/// Those figures and the scenario as one page that works offline.
std::string report_html(const Json& result, const std::vector<File>& files);

/// contents.json, which gives the version and the names of a study's files. A folder can also hold those of
/// earlier studies.
File contents_file(const std::vector<File>& files);

/// Makes report.html again from the output in a folder, and returns what `figures` would. Output that is
/// missing or damaged is an InputError.
Json remake_report(const std::filesystem::path& folder);

}  // namespace hedgerow
