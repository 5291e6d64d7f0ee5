"""Prints a digest of some settings and sources, whatever their folders, comments and layout."""

import argparse
import hashlib
import re
from pathlib import Path

DIGITS = 8
# Strings come first, since they may hold what looks like a comment.
TOKEN = re.compile(r'"(?:\\.|[^"\\\n])*"|//.*|/\*[\s\S]*?\*/|^[ \t]*# .*|\w+|\S', re.M)
COMMENT = re.compile(r"//|/\*|\s*# ")


def tokens(text: str) -> list[str]:
    return [token for token in TOKEN.findall(text) if not COMMENT.match(token)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--settings", default="")
    parser.add_argument("sources", type=Path, nargs="+")
    arguments = parser.parse_args()

    parts = sorted(" ".join(tokens(source.read_text())) for source in arguments.sources)
    whole = "\n".join([*sorted(arguments.settings.split()), *parts])
    print(hashlib.sha256(whole.encode()).hexdigest()[:DIGITS])


if __name__ == "__main__":
    main()
