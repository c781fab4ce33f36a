"""Every C++ and Python snippet in these pages is cut from a file that the tests build and run."""

import re
import sys
from pathlib import Path

PAGES = ["own-agent.md", "cpp.md", "plugins.md"]
SOURCES = [*Path("starters").glob("*/*.*"), Path("examples/own_agent.cpp")]


def squeezed(text):
    return " ".join(text.split())


code = squeezed("\n".join(source.read_text() for source in SOURCES))
snippets = [
    (page, snippet)
    for page in PAGES
    for snippet in re.findall(r"```(?:cpp|python)\n(.*?)```", Path("docs", page).read_text(), re.DOTALL)
]
stale = [
    f"docs/{page} has code that no example has:\n{text}"
    for page, text in snippets
    if squeezed(text) not in code
]
sys.exit("\n".join(stale) if stale else 0 if snippets else "no snippets were found")
