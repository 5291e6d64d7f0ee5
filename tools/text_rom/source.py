"""What the font, palette and page files have in common: comments, and errors with a line."""

import re
from dataclasses import dataclass
from pathlib import Path


class SourceError(Exception):
    """A mistake in a text file. The message starts with the file's name."""


@dataclass(frozen=True)
class Line:
    path: Path
    number: int
    text: str

    def error(self, message: str) -> SourceError:
        return SourceError(f"{self.path}:{self.number}: {message}")

    def match(self, pattern: str, text: str, expected: str) -> re.Match[str]:
        """Matches all of `text`, a part of this line, or says what was expected."""
        found = re.fullmatch(pattern, text, re.ASCII)
        if not found:
            raise self.error(f"expected {expected}, found {text!r}")
        return found


def read_lines(path: Path) -> list[Line]:
    """The lines that are neither blank nor comments, which start with a semicolon."""
    try:
        texts = path.read_text(encoding="utf-8", errors="replace").split("\n")
    except OSError as error:
        raise SourceError(f"{path}: {error.strerror}") from error
    lines = (Line(path, number, text.rstrip()) for number, text in enumerate(texts, 1))
    return [line for line in lines if line.text and not line.text.startswith(";")]
