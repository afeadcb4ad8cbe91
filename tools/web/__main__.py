"""Fetch and build the parts, as the book's build does. Usage: python -m tools.web"""

from tools.support.fetching import Unavailable
from tools.web.parts import build_parts

try:
    build_parts()
except Unavailable as error:
    raise SystemExit(f"Python cannot run in the page: {error}") from None
