"""Opens each kind of report in headless Chromium. Set HEDGEROW_SCREENSHOTS to a folder to keep pictures."""

import csv
import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import plotly.graph_objects as go
import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
PROGRAM = Path(os.environ.get("HEDGEROW_BUILD", ROOT / "build")) / "hedgerow"

PENNIES = {
    "game": {"type": "zero_sum", "payoffs": [[1, -1], [-1, 1]]},
    "agents": [{"type": "hedge", "rate": 0.02, "count": 2, "start": [0.7, 0.3]}],
    "feedback": {"type": "expected", "noise": 0.5},
    "rounds": 300,
    "replicates": 64,
}
CROWD = {
    "game": {
        "type": "congestion",
        "resources": [{"name": n, "cost": [i, 1e-5]} for i, n in enumerate("abc")],
    },
    "agents": [{"type": "hedge", "count": 1_000_000}],
    "feedback": {"noise": 1},
    "rounds": 10,
}
# The command, its scenario and options, words of the finding, and figures that it must have.
KINDS = {
    "square": ("run", PENNIES, "After 300 rounds", {"portrait", "strategy_0", "regret", "nash_gap"}),
    "simplex": ("run", "rock_paper_scissors.json --set replicates=32", "rock", {"portrait_0", "portrait_1"}),
    "extinction": ("sde", "papers/extinction.json --set replicates=500", "bad", {"extinction_0"}),
    "compare": ("compare", PENNIES, "noise-free", {"paths_0_0", "final_0_0", "distance", "portrait"}),
    "crowd": ("run", CROWD, "hedge puts", {"strategy_0", "regret"}),
    "minority": ("run", "el_farol.json", "Volatility", {"attendance", "volatility"}),
    "network": (
        "run",
        "networks/braess.json",
        "65",
        {"map", "before_1", "after_1", "change_1", "relative_gap"},
    ),
    "anarchy": ("solve", "networks/pigou.json", "1.333", {"equilibrium", "optimum"}),
    "solve": ("solve", "penalty_kicks.json", "no pure equilibrium", {"equilibria_0", "equilibria_1"}),
    "tournament": (
        "tournament",
        "tournaments/prisoners_dilemma.json",
        "first",
        {"ranking", "payoffs", "evolution"},
    ),
    "sweep": (
        "sweep",
        {**PENNIES, "sweep": {"agents.0.rate": [0.001, 0.01, 0.1, 1], "feedback.noise": [0, 1, 2]}},
        "Over 12 points",
        {"nash_gap", "nash_gap_map"},
    ),
    "phases": ("sweep", "sweeps/minority.json --set replicates=2", "2^M/N", {"phase_transition"}),
    "replay": (
        "tournament",
        "tournaments/prisoners_dilemma.json --replay tit_for_tat --against random",
        "tit_for_tat",
        {"moves", "earnings"},
    ),
}

NAME = "=<b>$x$</b>&lt;"
MARKUP = '</script><img src=x onerror="console.error(1)"><!--'


def hedgerow(*arguments):
    return subprocess.run([PROGRAM, *arguments], cwd=ROOT / "examples", capture_output=True, text=True)


def study(folder, command, scenario):
    """Performs a study with --out, and returns its report."""
    if isinstance(scenario, dict):
        (folder / "study.json").write_text(json.dumps(scenario))
    words = [folder / "study.json"] if isinstance(scenario, dict) else scenario.split()
    finished = hedgerow(command, *words, "--out", folder / "out")
    assert finished.returncode == 0, finished.stderr
    return folder / "out/report.html"


def specs(report):
    return {
        f["name"]: f["spec"]
        for f in json.loads(hedgerow("report", report.parent, "--json").stdout)["figures"]
    }


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def opened(browser, report, width=1280):
    """The page, fully drawn. It must log no error and make no request."""
    page = browser.new_page(viewport={"width": width, "height": 900})
    faults = []
    page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on(
        "request", lambda r: r.url == report.as_uri() or r.url.startswith("blob:") or faults.append(r.url)
    )
    page.goto(report.as_uri())
    page.wait_for_selector("body.drawn", timeout=120_000)
    yield page
    page.close()
    assert faults == []


def photograph(page, name):
    if folder := os.environ.get("HEDGEROW_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_drawn(browser, tmp_path, kind):
    command, scenario, words, wanted = KINDS[kind]
    report = study(tmp_path, command, scenario)
    first = report.read_bytes()
    assert len(first) < 10_000_000
    report.unlink()
    figures = specs(report)
    assert report.read_bytes() == first
    assert wanted <= figures.keys()
    for spec in figures.values():
        layout = go.Figure(spec).layout  # This refuses any key or value that plotly does not know.
        assert all(axis.title.text or axis.visible is False for axis in (layout.xaxis, layout.yaxis))

    with opened(browser, report) as page:
        assert words in page.inner_text(".finding")
        assert page.locator("figure:has(.main-svg :is(.trace, .hm))").count() == len(figures)
        assert f"hedgerow {command}" in page.inner_text("footer")
        assert (
            json.loads(page.inner_text("#scenario"))
            == json.loads((report.parent / "result.json").read_text())["scenario"]
        )
        photograph(page, kind)


@pytest.mark.parametrize("kind", ["network", "tournament"])
def test_a_phone_needs_no_sideways_scrolling(browser, tmp_path, kind):
    with opened(browser, study(tmp_path, *KINDS[kind][:2]), width=375) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        photograph(page, f"{kind}_narrow")


def test_the_saved_scenario_repeats_the_run_and_a_figure_saves_as_svg(browser, tmp_path):
    report = study(tmp_path, "run", PENNIES | {"agents": [{"type": "hedge", "count": 2}]})
    with opened(browser, report) as page:
        for button in ("#save", "[data-name=regret] .heading button"):
            with page.expect_download() as download:
                page.click(button)
            download.value.save_as(tmp_path / download.value.suggested_filename)
    assert (
        hedgerow("run", tmp_path / "scenario.json", "--json").stdout
        == (report.parent / "result.json").read_text()
    )
    texts = set(ElementTree.parse(tmp_path / "regret.svg").getroot().itertext())
    assert {"Regret", "Round", "Total regret", "bound for hedge"} <= texts


def test_the_slider_shows_the_shortcut_closed_at_first(browser, tmp_path):
    closed = "document.querySelector('.plot').data.find(trace => trace.line?.dash == 'dot').x.length"
    with opened(browser, study(tmp_path, "run", "networks/braess.json")) as page:
        assert page.evaluate(closed) == 0
        page.locator(".slider-rail-touch-rect").click(position={"x": 2, "y": 5}, force=True)
        page.wait_for_selector(".slider-label:text-matches('^Round [0-9]{1,3}$')")
        page.wait_for_function(f"() => {closed} > 0")


@pytest.mark.parametrize(
    "command, scenario",
    [
        (
            "run",
            {
                "game": {"type": "zero_sum", "payoffs": [[1, 0], [0, 1]], "actions": [NAME, MARKUP]},
                "agents": [{"type": "hedge", "name": MARKUP, "count": 2}],
                "measure": ["final_strategy"],
            },
        ),
        (
            "run",
            {
                "game": {
                    "type": "network",
                    "links": [{"from": NAME, "to": MARKUP, "cost": [1, 1]}],
                    "demand": [{"from": NAME, "to": MARKUP, "trips": 5}],
                },
                "agents": [{"type": "hedge"}],
            },
        ),
        (
            "tournament",
            {"game": "prisoners_dilemma", "entrants": [{"type": "hedge", "name": n} for n in (NAME, MARKUP)]},
        ),
    ],
)
def test_names_stay_text(browser, tmp_path, command, scenario):
    report = study(tmp_path, command, scenario | {"title": MARKUP, "rounds": 20})
    with opened(browser, report) as page:
        assert page.inner_text("h1") == page.title() == MARKUP
        assert NAME in page.locator(".plot text").all_text_contents()
        assert page.locator("img, b").count() == 0
    cells = [cell for file in report.parent.glob("*.csv") for row in csv.reader(file.open()) for cell in row]
    assert f"'{NAME}" in cells
    assert not any(cell.startswith("=") for cell in cells)
