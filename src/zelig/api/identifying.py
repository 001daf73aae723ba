"""From a page's style vector to the stored pages, and the writers, that it is most like."""

from dataclasses import dataclass

from zelig.api.embedding import Embedding
from zelig.api.rows import PageRow, place_of
from zelig.reading.page import Region
from zelig.store.index import Index, Neighbours
from zelig.style.ranking import rank_writers

_PAGES_RANKED = 512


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
    index: Index, query: Embedding, top: int, writer_count: int
) -> Identification:
    near = _nearest_named(index, query, writers=min(top + 1, writer_count))
    writers = [page.writer or "" for page in near.pages]
    ranked = rank_writers(query.vector, query.letters, near.vectors, writers)
    candidates = tuple(Candidate(writer, score, 0.0) for writer, score in ranked[:top])
    return Identification(**place_of(query), match=None, candidates=candidates)


def _nearest_named(index: Index, query: Embedding, writers: int) -> Neighbours:
    """Look further until enough writers turn up, because a prolific one can fill any list."""
    count = _PAGES_RANKED
    while True:
        near = index.nearest(query.vector, query.encoder, count, named_only=True)
        if len(near.pages) < count or len({page.writer for page in near.pages}) >= writers:
            return near
        count *= 4
