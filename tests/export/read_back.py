"""Prints, as a JSON list, what other people's readers find in each of the files named.

Meshes are read by trimesh, and schematics by mcschematic and nbtlib.
"""

# The readers are installed only for the tests.
# mypy: disable-error-code="import-not-found,import-untyped"

import json
import sys
from typing import Any

import mcschematic
import nbtlib
import numpy
import trimesh


def has_one_fan_at_each_vertex(mesh: Any) -> bool:  # noqa: ANN401
    """Walks round each vertex from edge to edge. The mesh must be watertight."""
    starts, ends = mesh.edges.astype(numpy.int64).T
    keys = starts * len(mesh.vertices) + ends
    order = numpy.argsort(keys)
    twins = order[numpy.searchsorted(keys, ends * len(mesh.vertices) + starts, sorter=order)]
    onwards = twins - twins % 3 + (twins + 1) % 3
    fans = numpy.arange(len(keys))
    for _ in range(len(keys).bit_length()):
        fans = numpy.minimum(fans, fans[onwards])
        onwards = onwards[onwards]
    return len(numpy.unique(fans)) == len(numpy.unique(starts))


def read_mesh(path: str) -> dict[str, object]:
    parts = trimesh.load_scene(path).dump()
    areas: dict[str, float] = {}
    for part in parts:
        if material := getattr(part.visual, "material", None):
            colour = bytes(material.main_color).hex()
            areas[colour] = areas.get(colour, 0) + part.area
    whole = trimesh.Trimesh(
        *trimesh.util.append_faces(
            [part.vertices for part in parts], [part.faces for part in parts]
        )
    )
    closed = bool(whole.is_watertight and whole.is_winding_consistent)
    return {
        "triangles": len(whole.faces),
        "least_area": whole.area_faces.min(),
        "volume": whole.volume,
        "centre": whole.center_mass.tolist(),
        "bounds": whole.bounds.tolist(),
        "manifold": closed and has_one_fan_at_each_vertex(whole),
        "areas": areas,
    }


def read_schematic(path: str) -> dict[str, object]:
    tags = nbtlib.load(path)
    schematic = mcschematic.MCSchematic(path)
    places = numpy.array(list(schematic.getStructure().getBlockStates()))
    corner = places.min(axis=0)
    return {
        "data_version": int(tags["DataVersion"]),
        "offset": tags["Offset"].tolist(),
        "blocks": {
            ",".join(map(str, place - corner)): schematic.getBlockStateAt(tuple(place.tolist()))
            for place in places
        },
    }


if __name__ == "__main__":
    found = [(read_schematic if p.endswith(".schem") else read_mesh)(p) for p in sys.argv[1:]]
    json.dump(found, sys.stdout)
