"""Prints a digest of some settings and sources, whatever their folders, comments and layout.

What stands under `ifndef SYNTHESIS does not count, since it never reaches a bitstream.
"""

import argparse
import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

DIGITS = 8
# Strings come first, since they may hold what looks like a comment.
TOKEN = re.compile(r'"(?:\\.|[^"\\\n])*"|//.*|/\*[\s\S]*?\*/|^[ \t]*# .*|`?\w+|\S', re.M)
COMMENT = re.compile(r"//|/\*|\s*# ")


def tokens(text: str) -> list[str]:
    return [token for token in TOKEN.findall(text) if not COMMENT.match(token)]


def synthesised(words: Iterable[str]) -> Iterator[str]:
    remaining = iter(words)
    hiding: list[bool] = []  # for each open conditional
    for word in remaining:
        shown = [word]
        if word in ("`ifdef", "`ifndef"):
            shown.append(next(remaining, ""))
            hiding.append(shown == ["`ifndef", "SYNTHESIS"])
        elif word in ("`else", "`elsif") and hiding:
            hiding[-1] = False
        elif word == "`endif" and hiding and hiding.pop():
            continue
        if not any(hiding):
            yield from shown


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--settings", default="")
    parser.add_argument("sources", type=Path, nargs="+")
    arguments = parser.parse_args()

    texts = (source.read_text() for source in arguments.sources)
    parts = sorted(" ".join(synthesised(tokens(text))) for text in texts)
    whole = "\n".join([*sorted(arguments.settings.split()), *parts])
    print(hashlib.sha256(whole.encode()).hexdigest()[:DIGITS])


if __name__ == "__main__":
    main()
