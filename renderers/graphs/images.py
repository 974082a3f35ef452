"""A diagram laid out by Graphviz, as SVG or PNG."""

from __future__ import annotations

import hashlib
import shutil
import struct
import subprocess
import sys
import zlib
from importlib.util import find_spec
from xml.etree import ElementTree

from flowboard.errors import StickiesError
from renderers.graphs.diagram import Diagram
from renderers.graphs.dot import dot, node_ids
from renderers.text import MARK, counted, plain

MOST_NODES = 2000
MOST_SECONDS = 20.0

_SVG = "http://www.w3.org/2000/svg"
_PNG_HEADER_BYTES = 33
_SMALLER = "Draw one phase with --phase, or use --format dot."
_BY_LIBRARY = """
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(format=sys.argv[1], prog="dot"))
"""


class NoLayoutEngine(StickiesError):
    """Neither the `dot` program nor pygraphviz is installed."""


class TooSlow(StickiesError):
    """Graphviz was stopped at the time limit."""


def signature(diagram: Diagram) -> str:
    """What an SVG carries to show which diagram it draws. Engines differ in their bytes, but agree on this."""
    return f"{MARK} {hashlib.sha256(repr((dot(diagram), diagram)).encode()).hexdigest()[:16]}"


def svg(diagram: Diagram) -> str:
    """An SVG with a viewBox and titles, and no script or tool version. Nodes carry their key as `data-key`."""
    root = ElementTree.fromstring(_laid_out(diagram, "svg"))
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
    ids = node_ids(diagram)
    nodes = {ids[node.key]: node for node in diagram.nodes}
    for group in root.iter("g"):
        title = group.find("title")
        if title is not None and (node := nodes.get(group.get("id", ""))):
            title.text = "\n".join(map(plain, node.name.split("\n")))
            group.set("data-key", plain(node.key))
        elif title is not None:
            group.remove(title)
    heading = ElementTree.Element("title")
    heading.text, heading.tail = plain(diagram.title), "\n"
    root.insert(0, heading)
    root.attrib.update(xmlns=_SVG, role="img")
    root.insert(0, ElementTree.Comment(f" {signature(diagram)} "))
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def png(diagram: Diagram) -> bytes:
    """A PNG on white, at twice the usual resolution."""
    image = _laid_out(diagram, "png", '\tgraph [bgcolor=white dpi=144 size="100,100"]\n')
    chunk = b"tEXtComment\0" + MARK.encode()
    marked = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return image[:_PNG_HEADER_BYTES] + marked + image[_PNG_HEADER_BYTES:]


def _laid_out(diagram: Diagram, kind: str, settings: str = "") -> bytes:
    """Run Graphviz, in a process of ours, since neither `graphviz.pipe` nor pygraphviz can be given a time limit."""
    if len(diagram.nodes) > MOST_NODES:
        raise StickiesError(f"This graph has over {MOST_NODES:,} nodes.", _SMALLER)
    source = dot(diagram).rstrip().removesuffix("}") + settings + "}\n"
    try:
        ran = subprocess.run(_engine(kind), input=source.encode(), capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        size = f"{counted(len(diagram.nodes), 'node')} and {counted(len(diagram.arrows), 'arrow')}"
        raise TooSlow(f"Graphviz did not lay out {size} in {MOST_SECONDS:g} seconds.", _SMALLER) from None
    except OSError as error:
        raise StickiesError(f"Cannot run Graphviz ({error.strerror}).", "Try --format mermaid.") from error
    if ran.returncode:
        said = ran.stderr.decode(errors="replace").strip().splitlines()
        cause = plain(said[-1])[:300] if said else f"it ended with code {ran.returncode}"
        raise StickiesError(f"Graphviz could not draw the graph: {cause}.", "Try --format mermaid.")
    return ran.stdout


def _engine(kind: str) -> list[str]:
    """The command that reads DOT and prints the image."""
    if program := shutil.which("dot"):
        return [program, f"-T{kind}"]
    if find_spec("pygraphviz"):
        return [sys.executable, "-P", "-c", _BY_LIBRARY, kind]  # -P: no module is taken from the current folder.
    raise NoLayoutEngine(
        "Drawing SVG or PNG needs Graphviz. Either install the `dot` program (`apt install graphviz`, "
        "`brew install graphviz` or `winget install graphviz`), or install this package with its `svg` extra, "
        'which brings pygraphviz (`pipx install --force ".[svg]"` in a clone).',
        "The dot and mermaid formats need neither.",
    )
