"""Checks an installed package against the program of the ordinary build. See scripts/test-install."""

import json
import subprocess
import sys
from pathlib import Path

import hedgerow

source, built = sys.argv[1:]
prefix = Path(sys.prefix).resolve()
package = Path(hedgerow.__file__).resolve().parent
assert package.is_relative_to(prefix)
assert (package / "py.typed").exists() and (package / "_core.pyi").exists()


class Stubborn(hedgerow.Agent):
    def strategy(self, turn):
        return 0


scenario = {"game": "rock_paper_scissors", "agents": ["hedge", "exp3"], "rounds": 50, "replicates": 4}
Path("scenario.json").write_text(json.dumps(scenario))
for study in ("run", "solve"):
    for program in (built, prefix / "bin" / "hedgerow"):
        printed = subprocess.check_output([program, study, "scenario.json", "--json"])
        assert getattr(hedgerow, study)(scenario).json == json.loads(printed)
result = hedgerow.run(scenario, set={"agents.0": Stubborn})
assert result.groups[0].final_strategy.mean.tolist() == [1, 0, 0]
assert len(result.frames["series"]) > 0 and list(result.figures.values())

if source == "wheel":
    # Beyond the C and C++ run-times and zlib, which every Linux has, all that it loads is its own.
    usual = ("libc.", "libm.", "libstdc++", "libgcc_s", "libz.", "libpthread", "libdl.", "librt.", "libmvec.")
    for binary in (*package.glob("_core*.so"), package / "bin" / "hedgerow"):
        for line in subprocess.check_output(["ldd", binary], text=True).splitlines():
            if "=>" in line and not line.strip().startswith(usual):
                assert Path(line.split()[2]).resolve().is_relative_to(prefix), line
