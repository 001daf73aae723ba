"""Calling a function in another process, so that a decoder's crash or hang costs one page.

Workers are fresh interpreters that talk over their standard streams. Unlike `multiprocessing`,
this never imports the caller's script, is safe beside threads, and tells which call crashed.
"""

import atexit
import faulthandler
import io
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, TypeVar, cast

from zelig.errors import PageError

Item = TypeVar("Item")
Value = TypeVar("Value")
_Key = tuple[int, int]
_Attachments = dict[_Key, bytes | None]
"""None stands for what the worker holds already."""

_IDLE_SECONDS = 300
_LARGE_BYTES = 1 << 20
_WORKER_ENVIRONMENT = {
    # There is a worker for each core already.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    # Let glibc reuse one page's buffers for the next, where it would fault them in anew.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
}


class CrashError(PageError):
    """The process that worked on the page died, and so did a second one; or it hung."""


class _Request(pickle.Pickler):
    """A call, pickled apart from its large byte strings.

    A worker keeps those until its next call, so a long document is not sent again for each page.
    """

    def __init__(self, call: object) -> None:
        stream = io.BytesIO()
        super().__init__(stream, pickle.HIGHEST_PROTOCOL)
        self.attachments: dict[_Key, bytes] = {}
        self.dump(call)
        self.body = stream.getvalue()

    def persistent_id(self, value: object) -> _Key | None:
        if type(value) is not bytes or len(value) < _LARGE_BYTES:
            return None
        key = len(value), hash(value)  # Python computes a string's hash only once.
        self.attachments[key] = value
        return key


class _Call(pickle.Unpickler):
    def __init__(self, body: bytes, attachments: _Attachments) -> None:
        super().__init__(io.BytesIO(body))
        self._attachments = attachments

    def persistent_load(self, key: _Key) -> bytes | None:
        return self._attachments[key]


class _Worker:
    def __init__(self) -> None:
        self._holds: set[_Key] = set()
        imports = {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _WORKER_ENVIRONMENT | imports,
            start_new_session=True,  # Ctrl-C is the caller's to handle.
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    def ask(self, request: _Request) -> bytes:
        sent = {k: None if k in self._holds else v for k, v in request.attachments.items()}
        self._holds = set(sent)
        pickle.dump((request.body, sent), self._requests)
        self._requests.flush()
        return cast(bytes, pickle.load(self._replies))

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with suppress(OSError):
            self._requests.close()


_idle: list[_Worker] = []


def call_isolated(
    function: Callable[[Item], Value], item: Item, folder: Path, seconds: float | None = None
) -> Value:
    """`function(item)` in a worker whose working directory is `folder`, for at most `seconds`."""
    request = _Request((function, item, folder, seconds))
    # The first worker may have been killed from outside, or have retired while idle.
    for hire in (_idle_or_new_worker, _Worker):
        worker, started = hire(), time.monotonic()
        try:
            reply = worker.ask(request)
        except (EOFError, OSError, pickle.UnpicklingError):
            worker.stop()
            if seconds and time.monotonic() - started >= seconds:
                raise CrashError(
                    f"this page was given up after {seconds / 60:g} minutes: the file is damaged "
                    "or too intricate; save it again as PNG or TIFF"
                ) from None
            continue
        _idle.append(worker)
        value, error = pickle.loads(reply)
        if error is not None:
            raise error
        return cast(Value, value)
    raise CrashError(
        "this page crashed the process that read it, twice: the file is damaged or needs more "
        "memory than there is; save it again as PNG or TIFF"
    )


def _idle_or_new_worker() -> _Worker:
    try:
        return _idle.pop()
    except IndexError:
        return _Worker()


@atexit.register
def _stop_idle_workers() -> None:
    while _idle:
        _idle.pop().stop()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def _answer(call: _Call) -> bytes:
    try:
        function, item, folder, seconds = call.load()
        if seconds:  # Its watchdog needs no interpreter lock, which a hanging decoder may hold.
            faulthandler.dump_traceback_later(seconds, file=1, exit=True)
        # Another machine may lack the folder, and still share the files that absolute paths name.
        os.chdir(folder if folder.is_dir() else Path(sys.executable).anchor)
        return pickle.dumps((function(item), None), pickle.HIGHEST_PROTOCOL)
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))
    finally:
        faulthandler.cancel_dump_traceback_later()


def _listen(stream: IO[bytes], requests: queue.SimpleQueue[tuple[bytes, _Attachments]]) -> None:
    """Pass requests on, and end the process the moment its parent has gone, even in mid-call."""
    try:
        while True:
            requests.put(pickle.load(stream))
    finally:
        os._exit(0)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for standard in (0, 1):  # Libraries must not read the requests, nor print among the replies.
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    requests: queue.SimpleQueue[tuple[bytes, _Attachments]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    held: _Attachments = {}
    with suppress(queue.Empty, BrokenPipeError):
        while True:
            body, sent = requests.get(timeout=_IDLE_SECONDS)
            held = {key: content or held[key] for key, content in sent.items()}
            pickle.dump(_answer(_Call(body, held)), replies)
            replies.flush()
    os._exit(0)


if __name__ == "__main__":
    _serve()
