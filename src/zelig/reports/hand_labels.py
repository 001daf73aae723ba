"""Sorted pages as a label table, which `enroll` and `label` read."""

import hashlib
import io
import os
from collections.abc import Iterator, Sequence

from zelig.api.clustering import SortedPage, in_hands
from zelig.api.outputs import OutputGuard
from zelig.api.rows import Failure
from zelig.files import written_whole
from zelig.reports.rows import Record, write_csv


def write_labels(rows: Sequence[SortedPage | Failure], out: str | os.PathLike[str]) -> None:
    """Write a row for each page that has a hand."""
    guard_pages(rows).check(out)
    table = io.StringIO()
    write_csv(label_records(rows, absolute=True), table)
    text = table.getvalue()
    # Spreadsheets need the byte order mark to read UTF-8, but scripts trip over it.
    encoding = "utf-8" if text.isascii() else "utf-8-sig"
    with written_whole(out) as draft:
        draft.write_bytes(text.encode(encoding, errors="backslashreplace"))


def guard_pages(rows: Sequence[SortedPage | Failure]) -> OutputGuard:
    return OutputGuard(
        [row.path if isinstance(row, Failure) else row.origin.source for row in rows]
    )


def label_records(rows: Sequence[SortedPage | Failure], absolute: bool = False) -> Iterator[Record]:
    """Hand by hand. A page that has a writer keeps the name, and others get their hand's."""
    hands = in_hands(rows)
    tag = _tag(hands)
    for hand, pages in hands.items():
        for page in pages:
            source = page.origin.source
            yield {
                "path": (absolute and source.file) or page.path,
                "page": page.page,
                "region": page.region,
                "dpi": source.dpi,
                "writer": page.writer or f"hand {hand} ({tag})",
                "hand": hand,
                "doubtful": "yes" if page.doubtful else "",
            }


def _tag(hands: dict[int, list[SortedPage]]) -> str:
    """Names this sorting, so that the first hands of two boxes do not become one writer."""
    digest = hashlib.sha256()
    for hand, pages in hands.items():
        for page in pages:
            digest.update(b"%d" % hand + page.vector.tobytes())
    return digest.hexdigest()[:6]
