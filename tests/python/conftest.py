import subprocess
import sys

import pytest


@pytest.fixture
def command():
    """Runs the package's own `hedgerow` command."""

    def run(*words):
        return subprocess.run(
            [sys.executable, "-m", "hedgerow", *map(str, words)], capture_output=True, text=True, check=False
        )

    return run
