"""Messages and progress, on stderr."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[int, int], None]  # work done, and the total or 0 where that is unknown

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SECONDS_BETWEEN_LOG_LINES = 10


def printable(text: str) -> str:
    """The text with its control characters spelt out, so that it cannot steer a terminal."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def log(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """A bar on a terminal; elsewhere, a log line now and then."""
    if sys.stderr.isatty():
        from rich import console, progress

        with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
            task = bar.add_task(label, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total or None)
        return

    last_logged = time.monotonic()

    def log_now_and_then(done: int, total: int) -> None:
        nonlocal last_logged
        if total and time.monotonic() - last_logged >= _SECONDS_BETWEEN_LOG_LINES:
            last_logged = time.monotonic()
            log(f"{label}: {100 * done // total}%")

    yield log_now_and_then
