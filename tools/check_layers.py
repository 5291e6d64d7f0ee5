"""Fails if a source lies outside the folders of layers.toml, or uses what its folder may not."""

import re
import sys
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

RULES = tomllib.loads(Path(__file__).with_name("layers.toml").read_text())
INCLUDE = re.compile(r'^#include "([^"]+)"', re.M)
# The compiler's search path.
ROOTS = (Path(), Path("firmware"))
COMMENT = re.compile(r"//.*|/\*[\s\S]*?\*/")
PACKAGE_OR_INSTANCE = re.compile(r"\b(\w+)(?:::|\s*#\s*\(|(?=\s+\w+\s*\())")


@dataclass(frozen=True)
class Layers:
    order: list[str]
    only: dict[str, list[str]]

    def of(self, path: Path) -> str | None:
        return next((layer for layer in self.order if path.is_relative_to(layer)), None)

    def sources(self, pattern: str) -> list[Path]:
        tops = sorted({Path(layer).parts[0] for layer in self.order})
        return [source for top in tops for source in sorted(Path(top).rglob(pattern))]

    def faults(self, source: Path, layer: str | None, used: Iterable[Path]) -> Iterator[str]:
        if layer is None:
            yield f"{source}: it is in none of the folders of tools/layers.toml"
            return
        allowed = [layer, *self.only.get(layer, self.order[: self.order.index(layer)])]
        for other in used:
            if self.of(other) not in allowed:
                yield f"{source}: {layer} may not use {other}"


def cpp_faults(layers: Layers) -> Iterator[str]:
    for source in layers.sources("*.[ch]pp"):
        places = (root / name for name in INCLUDE.findall(source.read_text()) for root in ROOTS)
        yield from layers.faults(source, layers.of(source), filter(Path.exists, places))


def rtl_faults(layers: Layers) -> Iterator[str]:
    sources = layers.sources("*.sv")
    # A file holds the module or package of its name. A chip's own version, in a folder of rtl/tech,
    # has the rights of the portable one.
    for_a_chip = [source for source in sources if source.parent.parent == Path("rtl/tech")]
    portable = [source for source in sources if source not in for_a_chip]
    homes = {source.stem: source for source in for_a_chip + portable}
    for source in sources:
        names = set(PACKAGE_OR_INSTANCE.findall(COMMENT.sub("", source.read_text())))
        used = [homes[name] for name in sorted(names & homes.keys())]
        layer = layers.of(homes[source.stem] if source in for_a_chip else source)
        yield from layers.faults(source, layer, used)


def main() -> None:
    cpp = Layers(RULES["order"], RULES["only"])
    rtl = Layers(RULES["rtl"]["order"], RULES["rtl"]["only"])
    if not cpp.sources("*.[ch]pp") and not rtl.sources("*.sv"):
        sys.exit("there are no sources here: run this at the top of the tree")
    sys.exit("\n".join([*cpp_faults(cpp), *rtl_faults(rtl)]) or None)


if __name__ == "__main__":
    main()
