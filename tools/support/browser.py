"""Start the system's Chromium, for the PDF and for the tests of the site."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tools.support.fetching import Unavailable, require

# The first opens no window, which saves a second or more on every page.
PROGRAMS = ["chromium-headless-shell"]
PROGRAMS += ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]
TYPESET = "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready; }"


@contextmanager
def chromium() -> Iterator[Any]:
    """Yield a Playwright browser."""
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else PROGRAMS
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        raise Unavailable(
            "This needs Chromium or Chrome. Install one (on Debian: apt install chromium), "
            "or set the variable CHROMIUM to the path of its program."
        )
    require("playwright", "pdf")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
