"""A gallery of enrolled pages: the main job, from Python."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Literal, Self, TypeVar, Unpack

from zelig.api import editing
from zelig.api.batch import BatchOptions, Inputs, WorkerOptions, check_options
from zelig.api.editing import Choice, Labelled, Paths
from zelig.api.embedding import Embedding, iter_embed, stored_embeddings
from zelig.api.encoders import EncoderChoice, choose_encoder, encoder_of
from zelig.api.enrolment import Enrolment, enroll_sources
from zelig.api.identifying import Identification, SearchResult, identify_by_style, search_index
from zelig.api.naming import named_sources, writer_name
from zelig.api.rows import Failure
from zelig.cores import one_blas_thread
from zelig.errors import GalleryError, UsageError
from zelig.evidence.population import PopulationChoice, load_population
from zelig.ink.ink import Ink
from zelig.reading.labels import read_labels
from zelig.store import pages as catalogue
from zelig.store.database import Database
from zelig.store.index import Index
from zelig.store.inks import read_ink
from zelig.store.pages import StoredPage
from zelig.store.vectors import EncoderRecord

Method = Literal["style", "zelig"]
Row = TypeVar("Row")


class Gallery:
    """Enrolled pages, in one SQLite file that the first `enroll` creates, or `create=True`.

    Threads may share it, and it sees what other programs write. `encoder` switches the gallery to
    a file from `zelig train encoder`, or back to "bundled". Each `iter_` method gives the rows of
    its namesake one by one.
    """

    def __init__(
        self, path: str | os.PathLike[str], *, encoder: EncoderChoice = None, create: bool = False
    ) -> None:
        self._database = Database(path)
        self._index = Index(self._database)
        self._encoder = encoder
        self._writers_counted = (-1, 0)
        self.path = self._database.path
        if encoder is not None:
            choose_encoder(encoder)
        if create:
            self._database.create()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __len__(self) -> int:
        return self.count()

    def __bool__(self) -> bool:
        return True

    def close(self) -> None:
        self._index.forget()
        self._database.close()

    @property
    def revision(self) -> int:
        """A number that grows whenever any program changes the gallery."""
        with self._database.reading() as connection:
            return catalogue.read_revision(connection)

    @property
    def encoder(self) -> EncoderRecord:
        """The `identity` and `file` of the encoder that all stored vectors come from."""
        return encoder_of(self._database, self._encoder, {})

    def enroll(
        self,
        inputs: Inputs | None = None,
        writer: str | None = None,
        *,
        by_folder: bool = False,
        labels: str | os.PathLike[str] | None = None,
        **options: Unpack[BatchOptions],
    ) -> list[Enrolment | Failure]:
        """Store pages: as `writer`'s, named by their folders or by a label table, or unnamed."""
        return list(self.iter_enroll(inputs, writer, by_folder=by_folder, labels=labels, **options))

    def iter_enroll(
        self,
        inputs: Inputs | None = None,
        writer: str | None = None,
        *,
        by_folder: bool = False,
        labels: str | os.PathLike[str] | None = None,
        **options: Unpack[BatchOptions],
    ) -> Iterator[Enrolment | Failure]:
        sources = named_sources(inputs, writer, by_folder, labels)
        check_options(options)
        self._database.create()
        with suppress(GalleryError):  # An earlier `remove` has said that it could not finish.
            self._database.finish_erasing()
        encoder = encoder_of(self._database, self._encoder, options)
        return enroll_sources(self._database, encoder, sources, options)

    def identify(
        self,
        inputs: Inputs | None = None,
        *,
        top: int = 5,
        unnamed: bool = False,
        method: Method = "style",
        population: PopulationChoice = None,
        **options: Unpack[BatchOptions],
    ) -> list[Identification | Failure]:
        """Who wrote each page? With `unnamed`, ask it of the gallery's own unnamed pages.

        The `method` "zelig" is less accurate, but says how much each measurement counted.
        `population` is a file from `zelig train calibration`, for the style's probabilities.
        """
        rows = self.iter_identify(
            inputs, top=top, unnamed=unnamed, method=method, population=population, **options
        )
        return list(rows)

    def iter_identify(
        self,
        inputs: Inputs | None = None,
        *,
        top: int = 5,
        unnamed: bool = False,
        method: Method = "style",
        population: PopulationChoice = None,
        **options: Unpack[BatchOptions],
    ) -> Iterator[Identification | Failure]:
        _check_top(top)
        if unnamed == (inputs is not None):
            raise UsageError("give either pages to identify, or --unnamed for the gallery's own")
        if not self._count_writers():
            raise GalleryError(
                f"{self.path} has no named writer; enrol pages with --writer, or use `zelig label`"
            )
        if method == "zelig":
            from zelig.api.identifying_by_measurements import identify_by_measurements

            check_options(options)
            return identify_by_measurements(self._database, inputs, top, options)
        if method != "style":
            raise UsageError(f"there is no method {method!r}; choose style or zelig")
        load_population(population)  # Refuse a wrong file before any page is read.
        return _answered(
            self._queries(inputs, options),
            lambda query: identify_by_style(
                self._index, query, top, self._count_writers(), population
            ),
        )

    def search(
        self, inputs: Inputs, *, top: int = 10, **options: Unpack[BatchOptions]
    ) -> list[SearchResult | Failure]:
        """The stored pages, named or not, that look most like each page."""
        return list(self.iter_search(inputs, top=top, **options))

    def iter_search(
        self, inputs: Inputs, *, top: int = 10, **options: Unpack[BatchOptions]
    ) -> Iterator[SearchResult | Failure]:
        _check_top(top)
        return _answered(
            self._queries(inputs, options), lambda query: search_index(self._index, query, top)
        )

    def label(
        self, name: str | None, paths: Paths = (), **choice: Unpack[Choice]
    ) -> list[Labelled | Failure]:
        """Give the chosen pages to the writer `name`, or to nobody."""
        return editing.label_pages(self._database, name, paths, choice)

    def label_from(self, labels: str | os.PathLike[str]) -> list[Labelled | Failure]:
        """Name stored pages as a label table says."""
        return editing.label_from_table(self._database, read_labels(labels))

    def remove(self, paths: Paths = (), **choice: Unpack[Choice]) -> list[StoredPage | Failure]:
        """Erase the chosen pages. This rewrites the file, so erase many in one call."""
        try:
            return editing.remove_pages(self._database, paths, choice)
        finally:
            self._index.forget()

    def count(self, *, writer: str | None = None, named: bool | None = None) -> int:
        """How many pages `pages` would give."""
        with self._database.reading() as connection:
            return catalogue.count_pages(
                connection, writer=writer and writer_name(writer), named=named
            )

    def writers(self) -> dict[str, int]:
        """Each writer's number of pages, by name."""
        with self._database.reading() as connection:
            return catalogue.pages_per_writer(connection)

    def pages(
        self,
        *,
        writer: str | None = None,
        named: bool | None = None,
        after: int = 0,
        offset: int = 0,
        limit: int | None = None,
    ) -> list[StoredPage]:
        """Stored pages in the order of enrolment, from the first whose id is above `after`."""
        name = writer and writer_name(writer)
        with self._database.reading() as connection:
            return catalogue.list_pages(
                connection, writer=name, named=named, after=after, offset=offset, limit=limit
            )

    def iter_pages(
        self, *, writer: str | None = None, named: bool | None = None
    ) -> Iterator[StoredPage]:
        for group in catalogue.page_groups(self._database, writer and writer_name(writer), named):
            yield from group

    def page(self, page_id: int) -> StoredPage | None:
        with self._database.reading() as connection:
            return catalogue.pages_with_ids(connection, [page_id]).get(page_id)

    def ink(self, page_id: int) -> Ink | None:
        """A stored page's cleaned handwriting; None if there is no such page."""
        with self._database.reading() as connection:
            packed = read_ink(connection, page_id)
        return packed.unpack() if packed else None

    def iter_embeddings(
        self, *, named: bool | None = None, **options: Unpack[WorkerOptions]
    ) -> Iterator[tuple[StoredPage, Embedding]]:
        """Each stored page with its style vector."""
        encoder = encoder_of(self._database, self._encoder, options).identity
        return stored_embeddings(self._database, encoder, named, options.get("progress"))

    def _queries(
        self, inputs: Inputs | None, options: BatchOptions
    ) -> Iterable[Embedding | Failure]:
        check_options(options)
        encoder = encoder_of(self._database, self._encoder, options)
        if inputs is None:
            pages = stored_embeddings(
                self._database, encoder.identity, False, options.get("progress")
            )
            return (query for _, query in pages)
        return iter_embed(inputs, encoder=encoder.file, **options)

    def _count_writers(self) -> int:
        with self._database.reading() as connection:
            revision = catalogue.read_revision(connection)
            if self._writers_counted[0] != revision:
                self._writers_counted = revision, catalogue.count_writers(connection)
            return self._writers_counted[1]


def _answered(
    queries: Iterable[Embedding | Failure], answer: Callable[[Embedding], Row]
) -> Iterator[Row | Failure]:
    for query in queries:
        with one_blas_thread:
            row = query if isinstance(query, Failure) else answer(query)
        yield row


def _check_top(top: int) -> None:
    if top < 1:
        raise UsageError(f"top must be 1 or more, not {top}")
