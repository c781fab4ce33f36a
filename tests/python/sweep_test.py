import json
import os
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import hedgerow
import numpy as np
import pytest
from distributed import Client, LocalCluster

PENNIES = {
    "game": "matching_pennies",
    "agents": [{"type": "hedge", "count": 2}],
    "feedback": {"type": "expected", "noise": 1},
    "rounds": 50,
    "replicates": 200,
}
RATES = {"agents.0.rate": np.geomspace(0.01, 1, 30)}


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.suffix != ".sqlite"}


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as connected:
        yield connected


def test_a_sweep_gives_a_frame_figures_and_the_bytes_of_the_command(tmp_path, command):
    scenario = {**PENNIES, "sweep": {"agents.0.rate": [0.01, 0.1, 0.5, 1], "feedback.noise": [1, 2, 3]}}
    result = hedgerow.sweep(scenario, out=tmp_path / "python")
    (tmp_path / "study.json").write_text(json.dumps(scenario))
    assert command("sweep", tmp_path / "study.json", "--out", tmp_path / "command").returncode == 0
    assert files(tmp_path / "python") == files(tmp_path / "command")

    gaps = result.frames["sweep"].query("measure == 'nash_gap'")
    assert list(gaps["mean"]) == [point.result.game.nash_gap.mean for point in result.points]
    np.testing.assert_allclose(
        result.figures["nash_gap_map"].data[0].z, gaps["mean"].to_numpy().reshape(4, 3).T, rtol=1e-5
    )
    assert [trace.fill for trace in result.figures["nash_gap"].data] == ["toself", None] * 3
    assert hedgerow.sweep(scenario, out=tmp_path / "python", dry_run=True).to_do == 0
    with pytest.raises(hedgerow.InputError, match="another study"):
        hedgerow.sweep(scenario, seed=2, out=tmp_path / "python")


@pytest.mark.parametrize(
    ("over", "kind"),
    [
        (RATES, "scatter"),
        ({"agents.0.type": ["hedge", "exp3"]}, "scatter"),
        ({"agents.0.type": ["hedge", "exp3"], "title": ["a", "b"]}, "heatmap"),
        (
            {"sobol": {"points": 8, "keys": {key: {"from": 0.1, "to": 1} for key in ("tremble", *RATES)}}},
            "scatter",
        ),
    ],
)
def test_every_kind_of_axis_is_drawn(over, kind):
    assert {figure.data[0].type for figure in hedgerow.sweep(PENNIES, over).figures.values()} == {kind}


@pytest.mark.parametrize(
    ("scenario", "over", "figure"),
    [
        ({"game": "prisoners_dilemma", "entrants": ["tit_for_tat", "defector"]}, {"rounds": [4, 9]}, "score"),
        (PENNIES, {"study": "sde", "rounds": [4, 9]}, "regret"),
        (PENNIES, {"study": "compare", "rounds": [4, 9]}, "distance"),
        ({"game": {"type": "zero_sum", "payoffs": [[1, 0], [0, 1]]}}, {"game.payoffs.0.0": [1, 3]}, "value"),
        (
            {"game": {"type": "network", "built_in": "braess", "events": [{"round": 0}]}},
            {"game.events.0.close": "each_link"},
            "total_cost",
        ),
    ],
)
def test_every_study_is_drawn(scenario, over, figure):
    assert figure in hedgerow.sweep(scenario, over).figures


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_executors_give_the_same_result(pool):
    with pool(2) as executor:
        assert hedgerow.sweep(PENNIES, RATES, executor=executor).json == hedgerow.sweep(PENNIES, RATES).json
        assert (
            hedgerow.sweep(PENNIES, executor=executor).json["points"][0]["result"]
            == hedgerow.run(PENNIES).json
        )


def test_a_broken_executor_loses_no_finished_point(tmp_path):
    class Tiring(ThreadPoolExecutor):
        left = 6

        def submit(self, *arguments):
            self.left -= 1
            return super().submit(*arguments) if self.left > 0 else super().submit(int, "tired")

    with Tiring(1) as executor, pytest.raises(ValueError, match="tired"):
        hedgerow.sweep(PENNIES, RATES, executor=executor, out=tmp_path)
    assert 0 < hedgerow.sweep(PENNIES, RATES, out=tmp_path, dry_run=True).to_do <= 25
    assert hedgerow.sweep(PENNIES, RATES, out=tmp_path).json == hedgerow.sweep(PENNIES, RATES).json


def test_dask_survives_a_killed_worker_and_needs_no_shared_files(client, tmp_path):
    class Saboteur(hedgerow.Agent):
        """The first to be asked for a move on a worker, at one point, kills that worker."""

        def __init__(self, seat, point=0):
            self.point = point

        def strategy(self, turn):
            if self.point == 7 and os.getpid() != caller and table.exists():
                table.unlink()
                os.kill(os.getpid(), signal.SIGKILL)
            return [0.25, 0.75]

        def learn(self, seen):
            pass

    caller, table = os.getpid(), tmp_path / "game.csv"
    table.write_text("1,-1\n-1,2\n")
    scenario = {
        "game": {"type": "zero_sum", "file": table},
        "agents": [{"type": Saboteur}, "exp3"],
        "rounds": 20,
    }
    over = {"agents.0.point": list(range(30))}
    hedgerow.sweep(scenario, over, out=tmp_path / "here")
    before = set(client.run(os.getpid).values())
    hedgerow.sweep(scenario, over, executor=client, out=tmp_path / "there")
    assert not table.exists()
    assert before - set(client.run(os.getpid).values())
    assert files(tmp_path / "there") == files(tmp_path / "here")


def test_dask_splits_one_ensemble_by_replicates(client):
    assert hedgerow.sweep(PENNIES, executor=client).json["points"][0]["result"] == hedgerow.run(PENNIES).json
