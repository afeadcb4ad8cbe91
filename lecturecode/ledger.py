"""What a running chapter and the build agree on. The build reads it without loading Matplotlib."""

import hashlib

# The build sets this variable to the file in which it collects a chapter's verdicts.
LEDGER = "LECTURECODE_CLAIMS"


def checksum(pictures: list[str]) -> str:
    """Identify pictures given in base64."""
    return hashlib.sha256("".join("".join(pictures).split()).encode()).hexdigest()[:16]
