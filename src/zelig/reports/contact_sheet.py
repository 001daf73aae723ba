"""The contact sheet: a map of the hands, and a picture of each page under its hand."""

import base64
import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path, PurePath
from typing import Any

from zelig.api.clustering import SortedPage, in_hands, passages
from zelig.api.gallery import Gallery
from zelig.api.previews import preview_of
from zelig.api.rows import Failure
from zelig.reports import hand_map
from zelig.reports.hand_labels import guard_pages
from zelig.reports.html import render_html, write_html

MOST_PICTURES = 4000
MOST_HANDS = 2000
MOST_LISTED = 20_000

Rows = Sequence[SortedPage | Failure]


@dataclass(frozen=True)
class _Tile:
    page: SortedPage
    name: str
    picture: str | None


@dataclass(frozen=True)
class _Section:
    """A hand, with its doubtful pages first."""

    hand: int
    pages: int
    doubtful: int
    writers: list[str]
    tiles: list[_Tile]
    listed: list[_Tile]


def write_contact_sheet(rows: Rows, out: str | os.PathLike[str]) -> None:
    """Write one self-contained HTML file for the rows that `cluster` gave."""
    guard_pages(rows).check(out)
    write_html(out, "contact_sheet.html", **_context(rows))


def render_contact_sheet(rows: Rows) -> str:
    return render_html("contact_sheet.html", **_context(rows))


def _context(rows: Rows) -> dict[str, Any]:
    hands = in_hands(rows)
    written = [page for pages in hands.values() for page in pages]
    largest = sorted(hands, key=lambda hand: -len(hands[hand]))[:MOST_HANDS]
    shown = {hand: sorted(hands[hand], key=lambda page: not page.doubtful) for hand in largest}
    pictured, listed = _fair_share(shown, MOST_PICTURES), _fair_share(shown, MOST_LISTED)
    names = _Names(rows)
    with _Pictures() as pictures:
        sections = [
            _Section(
                hand,
                len(pages),
                sum(page.doubtful for page in pages),
                sorted({page.writer for page in pages if page.writer}),
                [_Tile(page, names.of(page), pictures.of(page)) for page in _some(pages, pictured)],
                [_Tile(page, names.of(page), None) for page in _others(pages, pictured, listed)],
            )
            for hand, pages in shown.items()
        ]
    discs = hand_map.map_hands(hands)
    rivalries = {tuple(sorted((p.hand or 0, p.rival))) for p in written if p.rival}
    return {
        "pages": len(written),
        "hands": len(hands),
        "lone": sum(len(pages) == 1 for pages in hands.values()),
        "doubtful": sum(page.doubtful for page in written),
        "folder": names.folder,
        "sections": {section.hand: section for section in sections},
        "map_size": (hand_map.WIDTH, hand_map.HEIGHT),
        "discs": discs,
        "rivalries": [
            [discs[h] for h in pair] for pair in sorted(rivalries) if discs.keys() >= {*pair}
        ],
        "documents": {names.short(path): runs for path, runs in passages(rows).items()},
        "blanks": [names.of(r) for r in rows if isinstance(r, SortedPage) and not r.hand],
        "failures": [row for row in rows if isinstance(row, Failure)],
        "most_listed": MOST_HANDS,
    }


def _fair_share(hands: Mapping[int, Sequence[SortedPage]], total: int) -> int:
    """The most pages that each hand may show, for all to show no more than `total`."""
    sizes = sorted(map(len, hands.values()))
    for position, size in enumerate(sizes):
        if size * (len(sizes) - position) > total:
            return total // (len(sizes) - position)
        total -= size
    return max(sizes, default=0)


def _some(pages: Sequence[SortedPage], count: int) -> list[SortedPage]:
    """The first ones and the last, so that a sure page stands beside the doubtful."""
    return [*pages[:-1][: count - 1], pages[-1]]


def _others(pages: Sequence[SortedPage], pictured: int, listed: int) -> Sequence[SortedPage]:
    return pages[:-1][pictured - 1 : listed - 1]


class _Names:
    """Short names for pages: without the folder that all share, or the number of an only page."""

    def __init__(self, rows: Rows) -> None:
        levels = zip(*{PurePath(row.path).parent.parts for row in rows}, strict=False)
        shared = [names[0] for names in takewhile(lambda names: len(set(names)) == 1, levels)]
        self._shared = len(shared)
        self._documents = {row.path for row in rows if row.page > 1}
        self.folder = str(PurePath(*shared)) if shared else ""

    def short(self, path: str) -> str:
        return str(PurePath(*PurePath(path).parts[self._shared :]))

    def of(self, page: SortedPage) -> str:
        number = f", page {page.page}" if page.path in self._documents else ""
        return self.short(page.path) + number + (f", region {page.region}" if page.region else "")


class _Pictures(ExitStack):
    """Data URIs. A gallery's ink is read only for the pages that are shown."""

    def __init__(self) -> None:
        super().__init__()
        self._galleries: dict[Path, Gallery] = {}

    def of(self, page: SortedPage) -> str | None:
        preview, path = page.origin.preview, page.origin.gallery
        if path and page.id:
            if path not in self._galleries:
                self._galleries[path] = self.enter_context(Gallery(path))
            ink = self._galleries[path].ink(page.id)
            preview = preview_of(ink) if ink else None
        return f"data:image/png;base64,{base64.b64encode(preview).decode()}" if preview else None
