"""Mapping a function over pages or their ink: in input order, with failures as results."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypedDict, TypeVar, Unpack, cast

from zelig.api.isolation import call_isolated
from zelig.api.rows import Failure, Place
from zelig.api.workers import Pool, Ready, open_pool
from zelig.cores import one_blas_thread
from zelig.errors import NoHandwritingError, PageError, TooLargeError, ZeligError
from zelig.ink.finding import find_ink
from zelig.ink.ink import Ink
from zelig.reading.limits import MOST_SECONDS_A_PAGE
from zelig.reading.page import Page, Region
from zelig.reading.sources import Inputs as Inputs
from zelig.reading.sources import Source, count_pages, find_sources, read_page

Value = TypeVar("Value")

Progress = Callable[[int, int | None], None]
"""Called with the pages done and those known so far, which grow as long documents are opened."""


class ReadingOptions(TypedDict, total=False):
    region: Region | str | Sequence[int] | None
    dpi: float | None
    layout: bool | str | os.PathLike[str]
    zones: Sequence[str]


class WorkerOptions(TypedDict, total=False):
    jobs: int | None
    scheduler: str | None
    progress: Progress | None


class BatchOptions(ReadingOptions, WorkerOptions, total=False):
    """The keywords that every function of pages takes. See docs/python.md."""


@dataclass(frozen=True)
class Task:
    """A page to work on."""

    source: Source
    index: int
    """Which of the batch's sources this is, from 0."""
    page: int
    page_count: int | None = None
    """How many pages the file has; None until it has been opened."""


@dataclass(frozen=True, kw_only=True)
class _Outcome(Task):
    layout: str | None = None

    @property
    def place(self) -> Place:
        return Place(
            path=self.source.path, page=self.page, region=self.source.region, layout=self.layout
        )


@dataclass(frozen=True, kw_only=True)
class Done(_Outcome, Generic[Value]):
    value: Value


@dataclass(frozen=True, kw_only=True)
class Failed(_Outcome):
    error: PageError

    @property
    def blank(self) -> bool:
        return isinstance(self.error, NoHandwritingError)

    @property
    def row(self) -> Failure:
        return Failure(self.source.path, self.page, str(self.error))


Recall = Callable[[Task], Done[Value] | Failed | None]


def map_pages(
    function: Callable[[Page], Value],
    inputs: Inputs,
    recall: Recall[Value] | None = None,
    **options: Unpack[BatchOptions],
) -> Iterator[Done[Value] | Failed]:
    """`function` of each page. Workers must be able to import it, unless `jobs` is 0.

    `recall` is asked first, in this process, and a page that it answers for is never decoded.
    """
    reading, progress = check_options(options), options.get("progress")
    total = None
    if progress and not isinstance(inputs, Iterator):
        total = sum(1 for _ in find_sources(inputs, **reading))
        progress(0, total)
    sources = sources_of(inputs, **reading)
    with open_pool(options.get("jobs"), options.get("scheduler")) as pool:
        for done, outcome in enumerate(_outcomes(pool, function, sources, recall), 1):
            if progress:
                total = total and total + len(_later_pages(outcome))
                progress(done, total)
            yield outcome


def map_inks(
    function: Callable[[Ink], Value], inputs: Inputs, **options: Unpack[BatchOptions]
) -> Iterator[Done[Value] | Failed]:
    """`function` of the handwriting on each page."""
    return map_pages(partial(_of_ink, function), inputs, **options)


def check_options(options: BatchOptions) -> ReadingOptions:
    """Refuse wrong options before any work is done. Returns those that are about reading."""
    reading: Any = {k: v for k, v in options.items() if k not in WorkerOptions.__annotations__}
    if unknown := reading.keys() - ReadingOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    next(find_sources(b"", **reading))
    return cast(ReadingOptions, reading)


def sources_of(inputs: Inputs, **options: Unpack[ReadingOptions]) -> Iterator[Source]:
    """Like `find_sources`, but the options also fill in what a label table left open."""
    chosen, unset = next(find_sources(b"", **options)), Source("")
    names = [n for n in ReadingOptions.__annotations__ if getattr(chosen, n) != getattr(unset, n)]
    for source in find_sources(inputs, **options):
        open_names = [name for name in names if getattr(source, name) == getattr(unset, name)]
        changes = {name: getattr(chosen, name) for name in open_names}
        yield replace(source, **changes) if changes else source


def ink_of(page: Page) -> Ink:
    return find_ink(page.pixels, dpi=page.dpi, areas=page.areas)


def _of_ink(function: Callable[[Ink], Value], page: Page) -> Value:
    return function(ink_of(page))


def _outcomes(
    pool: Pool,
    function: Callable[[Page], Value],
    sources: Iterable[Source],
    recall: Recall[Value] | None,
) -> Iterator[Done[Value] | Failed]:
    """Even counting pages can crash a decoder, so a worker counts them as it does the first."""

    def run(tasks: Iterable[Task]) -> Iterator[Done[Value] | Failed]:
        under_way: deque[Source] = deque()

        def planned(task: Task) -> Task | Ready[Done[Value] | Failed]:
            under_way.append(task.source)
            known = task if isinstance(task, Done | Failed) else recall(task) if recall else None
            return task if known is None else Ready(known)

        for outcome in pool.map(partial(_work, function), map(planned, tasks), _crashed):
            yield replace(outcome, source=under_way.popleft())

    def with_later_pages(firsts: Iterable[Done[Value] | Failed]) -> Iterator[Task]:
        for first in firsts:
            yield first
            for page in _later_pages(first):
                yield Task(first.source, first.index, page, first.page_count)

    firsts = (Task(source, index, source.page or 1) for index, source in enumerate(sources))
    return run(with_later_pages(run(firsts)))


def _later_pages(outcome: Task) -> range:
    whole_file = outcome.page == 1 and outcome.source.page is None
    return range(2, (outcome.page_count or 1) + 1 if whole_file else 2)


@one_blas_thread
def _work(function: Callable[[Page], Value], task: Task) -> Done[Value] | Failed:
    layout = None
    try:
        task = replace(task, page_count=task.page_count or count_pages(task.source))
        page = read_page(task.source, task.page)
        layout = page.layout_file
        return Done(**_fields(task), value=function(page), layout=layout)
    except PageError as error:
        # A fresh error, because a traceback would keep the page's pixels alive.
        return _failed(task, type(error)(str(error)), layout)
    except MemoryError:
        return _failed(task, TooLargeError("there is not enough memory; use fewer --jobs"))
    except ZeligError:
        raise
    except Exception as error:
        return _failed(task, PageError(f"a fault in Zelig ({error!r}); please report this page"))


def _crashed(task: Task, error: PageError) -> Failed:
    if task.page_count is None:  # The file's other pages may be sound.
        with suppress(PageError):
            pages = call_isolated(count_pages, task.source, Path.cwd(), MOST_SECONDS_A_PAGE)
            task = replace(task, page_count=pages)
    return _failed(task, error)


def _failed(task: Task, error: PageError, layout: str | None = None) -> Failed:
    return Failed(**_fields(task), error=error, layout=layout)


def _fields(task: Task) -> dict[str, Any]:
    """Without the source, which may hold a whole upload and need not travel back."""
    return vars(task) | {"source": Source(task.source.path)}
