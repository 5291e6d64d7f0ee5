"""Fails if a C++ source lies outside the folders of layers.toml, or includes what it may not."""

import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

RULES = tomllib.loads(Path(__file__).with_name("layers.toml").read_text())
ORDER: list[str] = RULES["order"]
INCLUDE = re.compile(r'^#include "([^"]+)"', re.M)
# The compiler's search path.
ROOTS = (Path(), Path("firmware"))


def layer_of(path: Path) -> str | None:
    return next((layer for layer in ORDER if path.is_relative_to(layer)), None)


def faults_in(source: Path) -> Iterator[str]:
    layer = layer_of(source)
    if layer is None:
        yield f"{source}: it is in none of the folders of tools/layers.toml"
        return
    allowed = [layer, *RULES["only"].get(layer, ORDER[: ORDER.index(layer)])]
    for name in INCLUDE.findall(source.read_text()):
        for header in (root / name for root in ROOTS):
            if header.exists() and layer_of(header) not in allowed:
                yield f"{source}: {layer} may not include {header}"


def main() -> None:
    tops = sorted({Path(layer).parts[0] for layer in ORDER})
    sources = [source for top in tops for source in sorted(Path(top).rglob("*.[ch]pp"))]
    faults = [fault for source in sources for fault in faults_in(source)]
    if not sources:
        sys.exit("there are no sources here: run this at the top of the tree")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
