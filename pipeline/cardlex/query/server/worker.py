"""The process that does each request's work. Unlike a thread, it can be ended when it runs past the limit."""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from multiprocessing.pool import Pool
from typing import ParamSpec, TypeVar

from cardlex.common.errors import CardlexError

P = ParamSpec("P")
T = TypeVar("T")


class UnavailableError(CardlexError):
    """The request may be right, but cannot be answered now."""


class Worker:
    """Runs one job at a time. So the database is closed between jobs, and each job opens the newest one."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._turn = threading.Lock()
        self._pool = _start()

    def run(self, job: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
        # The job before this one may take all of its own time first.
        if not self._turn.acquire(timeout=2 * self.seconds):
            raise UnavailableError("The server is busy with other requests. Try again.")
        try:
            return self._pool.apply_async(job, arguments, options).get(self.seconds)
        except multiprocessing.TimeoutError:
            self._pool.terminate()
            self._pool = _start()
            raise UnavailableError(
                f"This took longer than the limit of {self.seconds:g} seconds, and was stopped."
            ) from None
        finally:
            self._turn.release()

    def close(self) -> None:
        self._pool.terminate()


def _start() -> Pool:
    # Spawned, since a process with threads cannot safely fork. Ctrl-C is for the server to handle.
    return multiprocessing.get_context("spawn").Pool(1, signal.signal, (signal.SIGINT, signal.SIG_IGN))
