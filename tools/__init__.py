"""What checks the book, and makes the site and the kit. docs/architecture.md has the map."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
