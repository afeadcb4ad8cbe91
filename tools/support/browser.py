"""Start the system's Chromium, for the PDF and for the tests of the site."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# The first opens no window, which saves a second or more on every page.
PROGRAMS = ["chromium-headless-shell"]
PROGRAMS += ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]
TYPESET = "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready; }"


class MissingProgram(Exception):
    """Something is not installed. The message says how to get it."""


@contextmanager
def chromium() -> Iterator[Any]:
    """Yield a Playwright browser."""
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else PROGRAMS
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        raise MissingProgram(
            "This needs Chromium or Chrome. Install one (on Debian: apt install chromium), "
            "or set the variable CHROMIUM to the path of its program."
        )
    try:
        from playwright.sync_api import sync_playwright
    except ImportError as error:
        raise MissingProgram('This needs Playwright: pip install -e ".[pdf]"') from error
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
