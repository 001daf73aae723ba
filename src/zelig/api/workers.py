"""Mapping a function over items in order: in this process, on all cores, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, Generic, TypeVar

from zelig.api.isolation import CrashError, call_isolated
from zelig.cores import count_cores
from zelig.errors import MissingExtraError, UsageError, ZeligError
from zelig.reading.limits import MOST_SECONDS_A_PAGE

Item = TypeVar("Item")
Value = TypeVar("Value")

_CALLS_AHEAD_PER_WORKER = 4
_FEWEST_CALLS_AHEAD_ON_DASK = 128
_CONNECT_SECONDS = 10
_FIRST_WORKER_SECONDS = 120


@dataclass(frozen=True)
class Ready(Generic[Value]):
    """An item whose value is known already. It keeps its place in the order, and costs no call."""

    value: Value

    def done(self) -> bool:
        return True

    def result(self) -> Value:
        return self.value

    def cancel(self) -> None:
        pass


@dataclass(frozen=True)
class Pool:
    """Where calls run. See `open_pool`."""

    jobs: int | None
    client: Any = None

    def map(
        self,
        function: Callable[[Item], Value],
        items: Iterable[Item | Ready[Value]],
        on_crash: Callable[[Item, CrashError], Value] | None = None,
    ) -> Iterator[Value]:
        """`function` of each item, in order, reading only a few items ahead.

        `on_crash` is for calls that read one page, and gives them a page's time limit.
        """
        items = iter(items)
        here = self.jobs == 0
        if self.jobs is None and self.client is None:
            first = list(islice(items, 2))
            here = len(first) < 2
            items = chain(first, items)
        if here and self.client is None:
            return (item.value if isinstance(item, Ready) else function(item) for item in items)
        return self._map_elsewhere(partial(_call, function, on_crash, Path.cwd()), items)

    def _map_elsewhere(
        self, call: Callable[[Item], Value], items: Iterable[Item | Ready[Value]]
    ) -> Iterator[Value]:
        if self.client is None:
            workers = self.jobs or count_cores()
            submit, ahead = _threads(workers).submit, _CALLS_AHEAD_PER_WORKER * workers
        else:
            submit = partial(self.client.submit, pure=False)
            workers = sum(self.client.nthreads().values())
            ahead = max(_CALLS_AHEAD_PER_WORKER * workers, _FEWEST_CALLS_AHEAD_ON_DASK)
        pending: deque[Future[Value] | Ready[Value]] = deque()
        try:
            for item in items:
                pending.append(item if isinstance(item, Ready) else submit(partial(call, item)))
                while pending and (len(pending) >= ahead or pending[0].done()):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()


@contextmanager
def open_pool(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Pool]:
    """`jobs` local workers, or those of the Dask scheduler at the address `scheduler`.

    With `jobs` None there is a worker for each core, but a lone item is done in this process. With
    0, all are. Local workers start when first needed, and are shared with later and parallel calls.
    """
    if jobs is not None and jobs < 0:
        raise UsageError(f"jobs must be 0 or more, not {jobs}; leave it out to use all cores")
    if scheduler is None:
        yield Pool(jobs)
    else:
        with _dask_client(scheduler) as client:
            yield Pool(jobs, client)


def map_items(
    function: Callable[[Item], Value],
    items: Iterable[Item],
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Value]:
    """`function` of each item, in order. Workers must be able to import it and unpickle them."""
    with open_pool(jobs, scheduler) as pool:
        yield from pool.map(function, items)


def _call(
    function: Callable[[Item], Value],
    on_crash: Callable[[Item, CrashError], Value] | None,
    folder: Path,
    item: Item,
) -> Value:
    """Runs in a local thread or a Dask worker's, which only waits: so a crash harms neither."""
    try:
        return call_isolated(function, item, folder, MOST_SECONDS_A_PAGE if on_crash else None)
    except CrashError as error:
        if on_crash is None:
            raise
        return on_crash(item, error)


@cache
def _threads(count: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count, thread_name_prefix="zelig")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_threads.cache_clear)


@contextmanager
def _dask_client(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError as error:
        raise MissingExtraError("a scheduler needs Dask: install zelig[dask]") from error
    dask: Any = distributed
    try:
        dask.comm.get_address_host(address)  # A client with a bad address would hang on exit.
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(
            f"cannot reach a Dask scheduler at {address} ({error}); start one with `dask scheduler`"
        ) from error
    try:
        client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
        yield client
    except Exception as error:
        lost = CancelledError, TimeoutError, dask.KilledWorker, dask.comm.CommClosedError
        if client.status == "running" and not isinstance(error, lost):
            raise
        raise ZeligError(
            f"the Dask cluster at {address} has stopped or has no workers; "
            "start it and run the same command again"
        ) from error
    finally:
        client.close()
