"""Whose pages are whose: names given outright, by folder or by a label table."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from zelig.errors import UsageError
from zelig.reading.labels import read_labels
from zelig.reading.labels import writer_name as usual_spelling
from zelig.reading.sources import Inputs, Source, find_sources

_LONGEST_NAME = 1000


def writer_name(name: object) -> str:
    """The name as it is stored, or an error if it cannot be one."""
    if not isinstance(name, str):
        raise UsageError(f"a writer's name is text, not {name!r}; put it in quotes")
    if not 0 < len(name.strip()) <= _LONGEST_NAME or "\0" in name:
        raise UsageError(f"a writer's name must have 1 to {_LONGEST_NAME} characters, and no NUL")
    return usual_spelling(name)


def absolute(path: str | os.PathLike[str]) -> str:
    """The path that a gallery stores. Links keep their names, unless `..` goes through one."""
    whole = Path(path).absolute()
    return str(whole.parent.resolve() / whole.name if ".." in whole.parts else whole)


def named_sources(
    inputs: Inputs | None,
    writer: str | None,
    by_folder: bool,
    labels: str | os.PathLike[str] | None,
) -> Iterable[Source]:
    """The sources to enrol, each with its writer if it has one."""
    if (writer is not None) + by_folder + (labels is not None) > 1:
        raise UsageError("name the writers in one way only: --writer, --by-folder or --labels")
    if inputs is None:
        if labels is None:
            raise UsageError("there is nothing to enrol; give files, folders or --labels")
        return read_labels(labels)
    name = None if writer is None else writer_name(writer)
    table = defaultdict(list)
    for row in () if labels is None else read_labels(labels):
        table[os.path.realpath(row.path)].append(row)
    single = isinstance(inputs, str | bytes) or hasattr(inputs, "shape")
    items: Any = inputs if isinstance(inputs, Iterable) and not single else [inputs]
    sources = _NamedSources(items, name, by_folder, table)
    return iter(sources) if isinstance(items, Iterator) else sources


@dataclass(frozen=True)
class _NamedSources:
    """Can be walked twice, once to count, without keeping a million sources in memory."""

    items: Iterable[Any]
    writer: str | None
    by_folder: bool
    table: dict[str, list[Source]]

    def __iter__(self) -> Iterator[Source]:
        if self.by_folder:
            for item in self.items:
                for source in find_sources(item):
                    yield replace(source, writer=_folder_name(item, source))
            return
        for source in find_sources(self.items):
            if self.table and source.file:
                rows = self.table.get(os.path.realpath(source.file), [source])
                yield from (replace(row, path=source.path) for row in rows)
            else:
                yield replace(source, writer=self.writer) if self.writer else source


def _folder_name(given: object, source: Source) -> str | None:
    """The first folder below the one given; for a file right in it, or given itself, its own."""
    if source.file is None or not isinstance(given, str | os.PathLike):
        raise UsageError("by_folder needs paths; name images in memory with writer=")
    parts = Path(source.path).relative_to(given).parts
    name = parts[0] if len(parts) > 1 else Path(absolute(source.file)).parent.name
    return name if name.strip() else None
