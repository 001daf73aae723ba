"""Data sets with gender or handedness: IAM-OnDB's layout, or any label table."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeVar, Unpack

from zelig.api.batch import BatchOptions, Failed, ink_of, map_pages
from zelig.api.rows import Failure
from zelig.arrays import Pixels
from zelig.demographics.classes import CLASSES, Trait
from zelig.demographics.clips import line_strip, otsu_mask
from zelig.demographics.corpus import Corpus, has_corpus, open_corpus, write_corpus
from zelig.demographics.labels import Label
from zelig.demographics.network_model import ink_strips
from zelig.demographics.splits import FEWEST_GROUPS
from zelig.errors import PageError, TableError
from zelig.reading.datasets import read_dataset
from zelig.reading.iam_ondb import draw_strokes, is_iam_ondb, read_iam_ondb
from zelig.reading.page import Page
from zelig.reading.sources import Source

Value = TypeVar("Value")


@dataclass(frozen=True)
class TraitSet:
    name: str
    sources: list[Source]
    lines: bool
    """Whether each image is one line of writing, and not a page."""
    failures: list[Failure] = field(default_factory=list)
    """The pages that could not be used, so far."""

    def require(self, trait: Trait | None, fewest: int = FEWEST_GROUPS) -> list[Trait]:
        """`trait`, or else each trait that has `fewest` writers of both classes."""
        wanted = [trait] if trait else list(CLASSES)
        writers = {(writer_of(one), one.gender, one.handedness) for one in self.sources}
        counts = {
            name: len({writer for writer, *classes in writers if name in classes})
            for one in wanted
            for name in CLASSES[one]
        }
        if found := [one for one in wanted if min(map(counts.__getitem__, CLASSES[one])) >= fewest]:
            return found
        listed = ", ".join(f"{count} {name}" for name, count in counts.items())
        raise TableError(
            f"each class needs {fewest} or more writers, and {self.name} has {listed}; add writers"
        )

    def limited(self, per_writer: int) -> "TraitSet":
        """At most so many images of each writer, spread evenly over theirs."""
        rows = defaultdict(list)
        for row, source in enumerate(self.sources):
            rows[writer_of(source)].append(row)
        kept = {own[len(own) * n // per_writer] for own in rows.values() for n in range(per_writer)}
        return replace(self, sources=[self.sources[row] for row in sorted(kept)])

    def map(
        self, function: Callable[[Page], Value], **options: Unpack[BatchOptions]
    ) -> Iterator[tuple[Label, Value]]:
        """`function` of each page that can be used."""
        self.failures.clear()
        if progress := options.get("progress"):
            options["progress"] = lambda done, _: progress(done, max(done, len(self.sources)))
        for outcome in map_pages(function, self._drawn(), **options):
            source = outcome.source
            if isinstance(outcome, Failed):
                self.failures.append(outcome.row)
            else:
                page = f"{source.path}#{outcome.page}"
                yield (
                    Label(page, writer_of(source), source.gender, source.handedness),
                    outcome.value,
                )

    def _drawn(self) -> Iterator[Source]:
        for source in self.sources:
            try:
                strokes = source.path.lower().endswith(".xml")
                yield (
                    replace(source, content=draw_strokes(Path(source.path))) if strokes else source
                )
            except PageError as error:
                self.failures.append(Failure(source.path, 1, str(error)))


def read_trait_set(
    path: str | os.PathLike[str], *, lines: bool = False, strokes: bool = False
) -> TraitSet:
    """The pages with a gender or a handedness."""
    place = Path(path).absolute()
    lines, sources = (
        (True, read_iam_ondb(Path(path), strokes=strokes))
        if is_iam_ondb(place)
        else (lines, read_dataset(path))
    )
    name = place.parent.name if place.name == "labels.csv" else place.stem
    found = TraitSet(name, [one for one in sources if one.gender or one.handedness], lines)
    if not found.sources:
        raise TableError(f"{path} has no labels; give a table with a gender or handedness column")
    check_one_class_each(found.sources)
    return found


def check_one_class_each(sources: list[Source]) -> None:
    for trait in CLASSES:
        seen: dict[str, str] = {}
        for source in sources:
            writer, name = writer_of(source), getattr(source, trait)
            if name and seen.setdefault(writer, name) != name:
                raise TableError(
                    f"writer {writer} is labelled both {seen[writer]} and {name}; "
                    "correct the label, or give two people two names"
                )


def cached_corpus(
    data: TraitSet,
    folder: Path,
    strips: Callable[[Page], list[Pixels]] | None = None,
    **options: Unpack[BatchOptions],
) -> Corpus:
    """The set's lines as the networks read them. They are cut once, and kept in `folder`."""
    files = [Path(source.path) for source in data.sources]
    changed = [file.stat().st_mtime_ns if file.exists() else None for file in files]
    sources = [replace(source, path=source.file or source.path) for source in data.sources]
    reading = [options.get(name) for name in ("region", "dpi", "layout", "zones")]
    key = repr((sources, changed, data.lines, reading, strips and strips.__name__))
    stem = folder / hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]
    if not has_corpus(stem):
        pages = data.map(strips or partial(_strips, data.lines), **options)
        write_corpus(((label, strip) for label, own in pages for strip in own), stem)
    return open_corpus(stem)


def writer_of(source: Source) -> str:
    """A file that names no writer stands for its own."""
    return source.writer or source.file or source.path


def _strips(is_line: bool, page: Page) -> list[Pixels]:
    return [line_strip(otsu_mask(page.pixels))] if is_line else ink_strips(ink_of(page))
