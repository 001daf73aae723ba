"""From a page's style vector to the stored pages, and the writers, that it is most like."""

from dataclasses import dataclass

import numpy as np

from zelig.api.embedding import Embedding
from zelig.api.rows import PageRow, place_of
from zelig.evidence.identification import MATCH_PROBABILITY, shortlist
from zelig.evidence.population import PopulationChoice, load_population
from zelig.reading.page import Region
from zelig.store.index import Index, Neighbours

_PAGES_RANKED = 512
_FEWEST_RIVALS = 20


@dataclass(frozen=True)
class Candidate:
    writer: str
    score: float
    probability: float
    """That this is the writer. What the candidates leave over is for other and unknown writers."""


@dataclass(frozen=True, kw_only=True)
class Identification(PageRow):
    match: str | None
    """The writer, or None for "none of these"."""
    candidates: tuple[Candidate, ...]
    """Best first, even when there is no match."""


@dataclass(frozen=True, kw_only=True)
class Hit:
    path: str
    page: int
    region: Region | None
    writer: str | None
    score: float
    id: int


@dataclass(frozen=True, kw_only=True)
class SearchResult(PageRow):
    hits: tuple[Hit, ...]
    """Best first."""


def search_index(index: Index, query: Embedding, top: int) -> SearchResult:
    near = index.nearest(query.vector, query.encoder, top)
    hits = (
        Hit(path=p.path, page=p.page, region=p.region, writer=p.writer, score=score, id=p.id)
        for p, score in zip(near.pages, near.scores.tolist(), strict=True)
    )
    return SearchResult(**place_of(query), hits=tuple(hits))


def identify_by_style(
    index: Index, query: Embedding, top: int, writer_count: int, population: PopulationChoice = None
) -> Identification:
    near = _nearest_named(index, query, writers=min(max(top, _FEWEST_RIVALS), writer_count))
    writers = [page.writer or "" for page in near.pages]
    letters = np.array([page.letters for page in near.pages])
    found = shortlist(query.vector, query.letters, near.vectors, writers, letters)
    count = max(writer_count, len(found.writers))
    probabilities = load_population(population).probabilities(found, count, query.encoder)
    ranked = map(Candidate, found.writers[:top], found.scores.tolist(), probabilities.tolist())
    match = found.writers[0] if probabilities[0] > MATCH_PROBABILITY else None
    return Identification(**place_of(query), match=match, candidates=tuple(ranked))


def _nearest_named(index: Index, query: Embedding, writers: int) -> Neighbours:
    """Look further until enough writers turn up, because a prolific one can fill any list."""
    count = _PAGES_RANKED
    while True:
        near = index.nearest(query.vector, query.encoder, count, named_only=True)
        if len(near.pages) < count or len({page.writer for page in near.pages}) >= writers:
            return near
        count *= 4
