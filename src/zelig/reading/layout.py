"""ALTO and PAGE XML: where on a page its main text lies."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from zelig.arrays import Floats
from zelig.errors import UnreadableError
from zelig.reading.markup import read_xml

ALL_ZONES = "all"

# SegmOnto's, PAGE's and Transkribus's names for the body of a page.
_MAIN_TYPES = {"main", "paragraph", "text", "body", "maintext", "default"}
_UNTYPED = {"", "block", "region", "textblock", "textregion"}
_FOREIGN_TYPES = {"stamp", "seal", "numbering", "pagenumber", "graphic", "digitizationartefact"}
_ROOT = re.compile(rb"<(\w+:)?(alto|PcGts)[\s>]")
_ASPECT_TOLERANCE = 0.03


@dataclass(frozen=True, eq=False)
class Zone:
    type: str
    outline: Floats | None
    lines: tuple[Floats, ...]
    """The polygons of its lines of text."""


@dataclass(frozen=True, eq=False)
class Layout:
    """One page of a layout file, in the file's own units."""

    width: float
    height: float
    zones: tuple[Zone, ...]


def find_layout_file(image: Path, folder: Path | None = None) -> Path | None:
    """The ALTO or PAGE file with the image's name, in `folder` or the places that exports use."""
    places = [folder] if folder else [image.parent]
    for parent in [folder] if folder else [image.parent, image.parent.parent]:
        places += [parent / name for name in ("alto", "page", "ALTO", "PAGE")]
    names = [f"{image.stem}{ending}" for ending in (".xml", ".XML", ".alto.xml", ".page.xml")]
    for place in filter(Path.is_dir, places):
        for name in [*names, f"{image.name}.xml"]:
            if _is_layout(place / name):
                return place / name
    return None


def _is_layout(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return bool(_ROOT.search(file.read(16_384).replace(b"\0", b"")))
    except OSError:
        return False


def read_layouts(path: Path) -> list[Layout]:
    """Each page that the file describes."""
    root = read_xml(path)
    kind = root.tag.rpartition("}")[2]
    if kind not in ("alto", "PcGts"):
        raise UnreadableError(f"{path} is neither ALTO nor PAGE XML")
    try:
        return list(_alto_pages(root) if kind == "alto" else _page_pages(root))
    except ValueError as error:
        raise UnreadableError(f"{path} has coordinates that are not numbers ({error})") from error


def text_areas(
    layout: Layout, width: int, height: int, zone_types: Sequence[str] = ()
) -> list[Floats]:
    """The polygons of the chosen zones' lines, scaled to an image of the given size."""
    scale = np.ones(2)
    if layout.width > 0 and layout.height > 0:
        scale = np.array([width / layout.width, height / layout.height])
    if abs(scale[0] / scale[1] - 1) > _ASPECT_TOLERANCE:
        raise UnreadableError(
            f"it describes a page of {layout.width:g} x {layout.height:g}, but the image is "
            f"{width} x {height}, so one was cropped or turned"
        )
    zones = _chosen(layout.zones, zone_types)
    # A zone with no lines, on a page whose lines were marked, has no text.
    polygons = [line for zone in zones for line in zone.lines] or [
        zone.outline for zone in zones if zone.outline is not None
    ]
    return [polygon * scale for polygon in polygons]


def _chosen(zones: Sequence[Zone], types: Sequence[str]) -> Sequence[Zone]:
    wanted = {_plain(name) for name in types}
    if ALL_ZONES in wanted:
        return zones
    if wanted:
        chosen = [z for z in zones if {_plain(z.type), _family(z.type)} & wanted]
        if not chosen:
            present = ", ".join(sorted({zone.type or "untyped" for zone in zones})) or "none"
            raise UnreadableError(f"it has no zone of type {', '.join(types)} (it has: {present})")
        return chosen
    if any(zone.lines for zone in zones):
        zones = [zone for zone in zones if zone.lines]
    return (
        [zone for zone in zones if _family(zone.type) in _MAIN_TYPES]
        or [zone for zone in zones if _family(zone.type) in _UNTYPED]
        or [zone for zone in zones if _family(zone.type) not in _FOREIGN_TYPES]
        or zones
    )


def _plain(name: str) -> str:
    return re.sub(r"zone\b|[\s_-]", "", name.casefold())


def _family(name: str) -> str:
    """SegmOnto writes a subtype and a number after the type: MainZone:column#2."""
    return re.split("[:#]", _plain(name))[0]


def _alto_pages(root: Element) -> Iterator[Layout]:
    labels = {tag.get("ID"): tag.get("LABEL", "") for tag in root.iterfind("{*}Tags/*")}
    for page in root.iterfind(".//{*}Page"):
        zones = []
        for block in page.iterfind(".//{*}TextBlock"):
            types = [labels[ref] for ref in block.get("TAGREFS", "").split() if ref in labels]
            lines = (_alto_shape(line) for line in block.iterfind("{*}TextLine"))
            zones.append(_zone(types[0] if types else "", _alto_shape(block), lines))
        yield Layout(_number(page, "WIDTH"), _number(page, "HEIGHT"), tuple(zones))


def _alto_shape(element: Element) -> Floats | None:
    polygon = element.find("{*}Shape/{*}Polygon")
    if polygon is not None and (points := _polygon(polygon.get("POINTS", ""))) is not None:
        return points
    x, y, width, height = (_number(element, name) for name in ("HPOS", "VPOS", "WIDTH", "HEIGHT"))
    if width <= 0 or height <= 0:
        return None
    return np.array([[x, y], [x + width, y], [x + width, y + height], [x, y + height]])


def _page_pages(root: Element) -> Iterator[Layout]:
    for page in root.iterfind("{*}Page"):
        zones = []
        for region in [*page.iterfind(".//{*}TextRegion"), *page.iterfind(".//{*}TableCell")]:
            custom = re.search(r"structure\s*\{[^}]*?type:([^;}]+)", region.get("custom", ""))
            name = custom[1].strip() if custom else region.get("type", "")
            lines = (_page_shape(line) for line in region.iterfind("{*}TextLine"))
            zones.append(_zone(name, _page_shape(region), lines))
        yield Layout(_number(page, "imageWidth"), _number(page, "imageHeight"), tuple(zones))


def _page_shape(element: Element) -> Floats | None:
    coords = element.find("{*}Coords")
    if coords is None:
        return None
    listed = " ".join(f"{point.get('x')} {point.get('y')}" for point in coords)
    return _polygon(coords.get("points", listed))


def _zone(name: str, outline: Floats | None, lines: Iterator[Floats | None]) -> Zone:
    return Zone(name, outline, tuple(line for line in lines if line is not None))


def _number(element: Element, attribute: str) -> float:
    return float(_coordinates(element.get(attribute, "").strip() or "0")[0])


def _polygon(points: str) -> Floats | None:
    polygon = _coordinates(points).reshape(-1, 2)
    return polygon if len(polygon) >= 3 else None


def _coordinates(text: str) -> Floats:
    numbers = np.array(re.findall(r"[^\s,()]+", text), dtype=float)
    if not (np.abs(numbers) < 1e7).all() or (text.strip() and not numbers.size):
        raise ValueError(f"{text[:40]!r} is out of range")
    return numbers
