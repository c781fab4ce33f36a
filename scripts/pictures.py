"""Makes the pictures in docs/images. After scripts/test: .venv-browser/bin/python scripts/pictures.py"""

import shutil
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
# Each picture's command, and the figures of its report to show.
PICTURES = {
    "learning": ("run examples/matching_pennies.json", ["portrait", "strategy_0"]),
    "braess": ("run examples/networks/braess.json", ["before_1", "after_1"]),
    "tournament": ("tournament examples/tournaments/prisoners_dilemma.json", ["ranking", "payoffs"]),
}

with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    for name, (command, figures) in PICTURES.items():
        subprocess.run(["build/hedgerow", *command.split(), "--out", folder], cwd=ROOT, check=True)
        page.goto(f"file://{folder}/report.html")
        page.wait_for_selector("body.drawn")
        shown = ", ".join(f"[data-name={figure}]" for figure in figures)
        page.add_style_tag(content=f"button, figure:not({shown}) {{ display: none }}")
        page.locator("main").screenshot(path=ROOT / f"docs/images/{name}.png")
