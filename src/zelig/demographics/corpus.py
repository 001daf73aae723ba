"""A data set as the networks read it: lines 80 pixels high, kept on disk and cut into clips."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from zelig.arrays import Integers, Pixels
from zelig.demographics.classes import UNKNOWN, Trait
from zelig.demographics.clips import HEIGHT, WIDTH, window_starts
from zelig.demographics.labels import Label, class_numbers, writer_names
from zelig.demographics.splits import SplitBy, hold_out
from zelig.errors import UsageError
from zelig.files import written_whole


@dataclass(frozen=True, eq=False)
class Corpus:
    """Every line's strip, end to end."""

    columns: Pixels
    """(total width, 80), mapped from disk, so that a clip is one run of bytes."""
    widths: Integers
    labels: list[Label]

    @cached_property
    def writers(self) -> Integers:
        return writer_names(self.labels)

    def clips(self, trait: Trait) -> "ClipSet":
        """The clips of every line that is labelled with `trait`."""
        windows = [window_starts(width) for width in self.widths]
        lines = np.repeat(np.arange(len(windows)), [len(starts) for starts in windows])
        lefts = (np.cumsum(self.widths) - self.widths)[lines] + np.concatenate(windows)
        every = ClipSet(self, lines, lefts, class_numbers(self.labels, trait)[lines])
        return every.take(np.flatnonzero(every.truth != UNKNOWN))


@dataclass(frozen=True, eq=False)
class ClipSet:
    """Some clips of a corpus, each with its line, its first column and its class."""

    corpus: Corpus
    lines: Integers
    lefts: Integers
    truth: Integers

    def __len__(self) -> int:
        return len(self.lefts)

    @property
    def writers(self) -> Integers:
        return np.asarray(self.corpus.writers[self.lines])

    def pixels(self, rows: Integers) -> Pixels:
        """(len(rows), 80, 320)."""
        windows = sliding_window_view(self.corpus.columns, (WIDTH, HEIGHT))[:, 0]
        return windows[self.lefts[rows]].transpose(0, 2, 1)

    def take(self, rows: Integers) -> "ClipSet":
        return ClipSet(self.corpus, self.lines[rows], self.lefts[rows], self.truth[rows])

    def sample(self, most: int) -> "ClipSet":
        """At most `most` clips, always the same ones."""
        return self.take(np.sort(np.random.default_rng(0).permutation(len(self))[:most]))

    def split(self, by: SplitBy, seed: int) -> tuple["ClipSet", "ClipSet", "ClipSet"]:
        """Training, validation and test clips."""
        groups = {"writer": self.writers, "line": self.lines, "clip": self.lefts}[by]
        training, validation, test = map(self.take, hold_out(groups, self.truth, seed))
        return training, validation, test

    def digest(self) -> str:
        glimpse = self.sample(32)
        parts = (self.lefts, self.truth, glimpse.pixels(np.arange(len(glimpse))))
        return hashlib.sha256(b"".join(part.tobytes() for part in parts)).hexdigest()


def write_corpus(strips: Iterable[tuple[Label, Pixels]], stem: Path) -> None:
    """Write `stem`.strips, and then `stem`.json, whose presence says that both are whole."""
    lines = []
    with written_whole(f"{stem}.strips") as draft, draft.open("wb") as file:
        for label, strip in strips:
            file.write(strip.T.tobytes())
            lines.append({"width": strip.shape[1], "label": asdict(label)})
        if not lines:
            raise UsageError("no line of handwriting was found in the data set: check its paths")
    with written_whole(f"{stem}.json") as draft:
        draft.write_text(json.dumps(lines))


def has_corpus(stem: Path) -> bool:
    return Path(f"{stem}.json").exists() and Path(f"{stem}.strips").exists()


def open_corpus(stem: Path) -> Corpus:
    lines = json.loads(Path(f"{stem}.json").read_text())
    columns = np.memmap(f"{stem}.strips", np.uint8, "r").reshape(-1, HEIGHT)
    widths = np.array([line["width"] for line in lines])
    return Corpus(columns, widths, [Label(**line["label"]) for line in lines])
