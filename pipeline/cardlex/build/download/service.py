"""Fetching one file and its checksum over HTTP, from a service that fails in many ways."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from time import monotonic, sleep, time
from typing import Self, TypeVar
from urllib.parse import unquote, urlsplit

import requests
import urllib3.exceptions

from cardlex.build.download.checksum import read_sha256
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import Progress, log

CONNECT_SECONDS = 3.0
SILENCE_SECONDS = 20.0
ANSWER_SECONDS = 25.0  # for a checksum, or a file's headers, however they trickle
TOTAL_SECONDS = 3600.0
BACK_OFF_SECONDS = (0.5, 1.0, 2.0, 4.0, 8.0)
LONGEST_RETRY_AFTER_SECONDS = 300
MAX_DOWNLOAD_BYTES = 4 << 30

_FILE_SUFFIXES = (".json", ".xz", ".gz", ".bz2", ".zip", ".txt", ".mse-set")
_ADVICE = "Name a mirror or a file with SOURCE= (--source), or try `make demo` (`cardlex demo`) offline."
_ABSENT = (403, 404, 410)  # S3 answers 403 for a file that it lacks
_NO_CACHE = {"Cache-Control": "no-cache", "Pragma": "no-cache"}

T = TypeVar("T")


class _TryAgain(Exception):
    def __init__(self, cause: str, *, retries: int = len(BACK_OFF_SECONDS), wait: float = 0) -> None:
        super().__init__(cause)
        self.retries = retries
        self.wait = wait


class Archive:
    """The file that a source URL stands for: itself, or AllPrintings under the base of a service."""

    def __init__(self, source: str, progress: Progress) -> None:
        try:
            url = urlsplit(source)
        except ValueError as error:
            raise CardlexError(f"The source is not a valid address: {error}.") from error
        if url.scheme not in ("http", "https") or not url.hostname:
            raise CardlexError("The source must be a path, or an address that starts http:// or https://.")
        if not url.path.lower().endswith(_FILE_SUFFIXES):
            url = url._replace(path=url.path.rstrip("/") + "/AllPrintings.json.xz")
        self.name = unquote(url.path.rpartition("/")[2])
        self.public_url = f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path}"
        self.etag: str | None = None
        self._url = url
        self._progress = progress
        self._most_received = 0
        self._has_answered = False
        self._connect_seconds = CONNECT_SECONDS
        self._deadline = monotonic() + TOTAL_SECONDS
        self._session = requests.Session()
        self._session.headers["User-Agent"] = f"cardlex/{version('cardlex')}"
        self._session.headers["Accept-Encoding"] = "identity"  # ranges and checksums count the file's bytes

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def fetch_sha256(self, *, bypass_caches: bool) -> str | None:
        """The published checksum; None if the server has none."""

        def attempt() -> str | None:
            with self._get(".sha256", _NO_CACHE if bypass_caches else {}, also=_ABSENT) as response:
                if response.status_code in _ABSENT:
                    return None
                content = response.raw.read(1024, decode_content=True)
            try:
                return read_sha256(content, f"{self.public_url}.sha256")
            except CardlexError as error:
                raise _TryAgain(str(error).rstrip("."), retries=2) from error

        return self._with_retries(lambda: _within(ANSWER_SECONDS, attempt), ".sha256")

    def fetch(self, part: Path, *, unless_etag: str | None, bypass_caches: bool) -> bool:
        """Complete `part`, going on from what it holds. False if the file still has that ETag."""
        headers = {"If-None-Match": unless_etag} if unless_etag else {}
        self._most_received = 0

        def attempt() -> bool:
            return self._fetch_rest(part, headers | (_NO_CACHE if bypass_caches else {}))

        return self._with_retries(lambda: _within(self._deadline - monotonic(), attempt))

    def _fetch_rest(self, part: Path, headers: dict[str, str]) -> bool:
        have = part.stat().st_size if part.exists() else 0
        if have:
            headers["Range"] = f"bytes={have}-"
            if self.etag and not self.etag.startswith("W/"):
                headers["If-Range"] = self.etag
        also = [416] if have else [304] if "If-None-Match" in headers else []
        with _within(ANSWER_SECONDS, lambda: self._get("", headers, also=also)) as response:
            if response.status_code == HTTPStatus.NOT_MODIFIED:
                return False
            if response.status_code == HTTPStatus.OK:
                have = 0
            elif not response.headers.get("Content-Range", "").startswith(f"bytes {have}-"):
                part.unlink(missing_ok=True)
                raise _TryAgain("the server could not resume the download")
            self.etag = response.headers.get("ETag")
            with part.open("ab" if have else "wb") as file:
                for chunk in self._chunks(response, have):
                    file.write(chunk)
                    file.flush()
        if not part.stat().st_size:
            raise _TryAgain("the file is empty", retries=2)
        return True

    def _chunks(self, response: requests.Response, received: int) -> Iterator[bytes]:
        length = response.headers.get("Content-Length", "")
        total = received + int(length) if length.isdecimal() else 0
        # Some servers label a .gz file as gzip-encoded; its checksum is of the packed bytes all the same.
        decode = not self.name.endswith(".gz")
        while chunk := response.raw.read1(1 << 20, decode_content=decode):
            if not received and re.match(rb"(?i)\s*<(!doctype|html|head|body|\?xml)", chunk):
                raise _TryAgain("the server sent an HTML page instead of the file", retries=2)
            received += len(chunk)
            if max(received, total) > MAX_DOWNLOAD_BYTES:
                raise CardlexError(f"{self.public_url} is over the limit of {MAX_DOWNLOAD_BYTES >> 20} MiB.")
            if monotonic() > self._deadline:
                raise _TryAgain("it is too slow")
            yield chunk
            self._most_received = max(self._most_received, received)
            self._progress(received, total)

    def _get(self, suffix: str, headers: dict[str, str], *, also: Sequence[int]) -> requests.Response:
        """A response that is a success, or has a status in `also`."""
        url = self._url._replace(path=self._url.path + suffix).geturl()
        started, timeout = monotonic(), (self._connect_seconds, SILENCE_SECONDS)
        try:
            response = self._session.get(url, headers=headers, stream=True, timeout=timeout)
        except requests.ReadTimeout:
            if monotonic() - started >= SILENCE_SECONDS:
                raise
            # A TLS handshake gets only the time to connect. The server is there, so it is worth more.
            self._connect_seconds = SILENCE_SECONDS
            raise _TryAgain(f"the secure connection was not ready after {timeout[0]:g} seconds") from None
        self._has_answered = True
        status = response.status_code
        if status in (200, 206, *also):
            return response
        response.close()
        cause = f"the server answered {status} {response.reason}".strip()
        if status < 500 and status not in (408, 429):
            raise _TryAgain(cause, retries=0)
        wait = _seconds_to_wait(response.headers.get("Retry-After", ""))
        if wait > LONGEST_RETRY_AFTER_SECONDS:
            raise _TryAgain(f"{cause}, and asks for a wait of {wait:.0f} seconds", retries=0)
        raise _TryAgain(cause, wait=wait)

    def _with_retries(self, attempt: Callable[[], T], suffix: str = "") -> T:
        failures = 0
        while True:
            received_before = self._most_received
            try:
                return attempt()
            except _TryAgain as error:
                failure = error
            except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
                failure = self._explain(error)
            if self._most_received > received_before:  # a download that gets further is worth going on with
                failures = 0
            if monotonic() >= self._deadline:
                raise CardlexError(f"{self.public_url} took over the limit of {TOTAL_SECONDS:g} seconds.")
            if failures >= failure.retries:
                # Until the server has answered, the fault is not with any one file.
                place = self.public_url + suffix * self._has_answered
                raise CardlexError(f"Cannot download {place}: {failure}. {_ADVICE}")
            wait = max(failure.wait, BACK_OFF_SECONDS[failures])
            log(f"download: {failure}; trying again in {wait:.1f} s")
            sleep(wait)
            failures += 1

    def _explain(self, error: Exception) -> _TryAgain:
        reason = getattr(error.args[0], "reason", None) if error.args else None
        if isinstance(error, requests.exceptions.SSLError):
            return _TryAgain(f"no secure connection could be made ({reason})", retries=0)
        if isinstance(error, ValueError | requests.TooManyRedirects):
            return _TryAgain("the address is not valid, or redirects in a circle", retries=0)
        if isinstance(reason, urllib3.exceptions.ConnectTimeoutError | urllib3.exceptions.ProxyError):
            # Someone with no network should hear so at once; a server that was there may be restarting.
            return _TryAgain("the server cannot be reached", retries=4 if self._has_answered else 1)
        if isinstance(error, requests.Timeout | urllib3.exceptions.TimeoutError):
            return _TryAgain(f"it timed out after {SILENCE_SECONDS:g} seconds of silence", retries=2)
        return _TryAgain("the connection broke")


def _within(seconds: float, request: Callable[[], T]) -> T:
    """requests limits each silence, but not the whole. A thread that is given up on ends with the process."""
    outcome: futures.Future[T] = futures.Future()

    def run() -> None:
        try:
            outcome.set_result(request())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    if not futures.wait([outcome], seconds).done:
        raise _TryAgain(f"it timed out, as the answer was not complete after {seconds:g} seconds", retries=1)
    return outcome.result()


def _seconds_to_wait(retry_after: str) -> float:
    if retry_after.strip().isdecimal():
        return float(retry_after)
    try:
        return parsedate_to_datetime(retry_after).timestamp() - time()
    except ValueError:
        return 0
