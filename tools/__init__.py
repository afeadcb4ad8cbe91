"""What checks the book, and makes the site and the kit. docs/architecture.md has the map."""

import sys
from pathlib import Path
from typing import Any, cast

ROOT = Path(__file__).resolve().parents[1]

# nbformat would import this by way of jsonschema. It takes over a second, in every process that
# checks a chapter, to prepare for a kind of address that no notebook holds.
sys.modules.setdefault("rfc3987_syntax", cast(Any, None))
