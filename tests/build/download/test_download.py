import gzip
import hashlib
import random
import socket
import time
from email.utils import formatdate

import pytest

from cardlex.build.download import DOWNLOADS_KEPT, download, prune, service
from cardlex.common.errors import CardlexError
from mirror import ARCHIVE, CHECKSUM, answer, break_after, reset, stall_after, trickle

BUILD = random.Random(1).randbytes(50_000)
NEXT_BUILD = random.Random(2).randbytes(50_000)
HTML = b"<!DOCTYPE html><title>Just a moment</title>"


@pytest.fixture
def waits(monkeypatch):
    """The pauses that the client asked for; none is sat through."""
    asked = []
    monkeypatch.setattr(service, "sleep", asked.append)
    return asked


@pytest.fixture
def raw(tmp_path):
    return tmp_path / "raw"


@pytest.fixture
def fetch(mirror, raw, waits):
    mirror.publish(BUILD)

    def run(source=mirror.url, last=None, expect=BUILD):
        found = download(str(source), raw, last, lambda done, total: None)
        assert (raw / found.file).read_bytes() == expect
        assert found.sha256 == hashlib.sha256(expect).hexdigest()
        return found

    return run


def ranges(mirror):
    return [headers["Range"] for path, headers in mirror.requests if path == ARCHIVE]


@pytest.mark.parametrize("ending", ["", "/", ARCHIVE])
def test_base_or_file_address(mirror, fetch, ending):
    assert fetch(mirror.url + ending).source == mirror.url + ARCHIVE


def test_unchanged_build_costs_one_small_request(mirror, fetch):
    first = fetch()
    mirror.requests.clear()
    assert fetch(last=first) == first
    assert mirror.paths_asked() == [CHECKSUM]


def test_new_build_is_fetched_whatever_meta_json_says(mirror, fetch):
    mirror.files["/Meta.json"] = b'{"meta": {"version": "stale"}}'
    first = fetch()
    mirror.publish(NEXT_BUILD)
    fetch(last=first, expect=NEXT_BUILD)


def test_damaged_raw_file_is_fetched_again(fetch, raw):
    first = fetch()
    (raw / first.file).write_bytes(b"rot")
    fetch(last=first)


@pytest.mark.parametrize("path", [CHECKSUM, ARCHIVE])
def test_resets_and_server_errors_are_retried_with_back_off(mirror, fetch, waits, path):
    mirror.faults[path] = [reset, answer(500), answer(503), answer(429)]
    fetch()
    assert waits == [0.5, 1, 2, 4]


def test_retries_end(mirror, fetch):
    mirror.faults[ARCHIVE] = [answer(502)] * 50
    with pytest.raises(CardlexError, match="502"):
        fetch()
    assert mirror.paths_asked().count(ARCHIVE) == 6


def test_retry_after_in_seconds_or_as_a_date(mirror, fetch, waits):
    in_a_while = formatdate(time.time() + 100, usegmt=True)
    mirror.faults[ARCHIVE] = [answer(429, headers={"Retry-After": after}) for after in ("7", in_a_while, "?")]
    fetch()
    assert waits == [7, pytest.approx(100, abs=20), 2]


def test_retry_after_of_a_day_is_not_waited_for(mirror, fetch, waits):
    mirror.faults[CHECKSUM] = [answer(429, headers={"Retry-After": "86400"})]
    with pytest.raises(CardlexError, match="86400 seconds"):
        fetch()
    assert not waits


def test_broken_download_resumes_for_as_long_as_it_gets_further(mirror, fetch):
    mirror.faults[ARCHIVE] = [break_after(5_000)] * 8
    fetch()
    assert ranges(mirror) == [None, *(f"bytes={5_000 * n}-" for n in range(1, 9))]


def test_next_run_resumes(mirror, fetch):
    mirror.faults[ARCHIVE] = [break_after(20_000), answer(403)]
    with pytest.raises(CardlexError):
        fetch()
    mirror.requests.clear()
    fetch()
    assert ranges(mirror) == ["bytes=20000-"]


def test_part_of_another_build_is_not_resumed(mirror, fetch):
    mirror.faults[ARCHIVE] = [break_after(20_000), answer(403)]
    with pytest.raises(CardlexError):
        fetch()
    mirror.publish(NEXT_BUILD)
    mirror.requests.clear()
    fetch(expect=NEXT_BUILD)
    assert ranges(mirror) == [None]


def test_server_that_ignores_range(mirror, fetch):
    mirror.honours_range = False
    mirror.faults[ARCHIVE] = [break_after(20_000)]
    fetch()
    assert ranges(mirror) == [None, "bytes=20000-"]


def test_server_that_ignores_range_and_always_breaks_is_given_up(mirror, fetch):
    mirror.honours_range = False
    mirror.faults[ARCHIVE] = [break_after(20_000)] * 50
    with pytest.raises(CardlexError, match="connection broke"):
        fetch()


def test_server_that_refuses_range(mirror, fetch):
    mirror.faults[ARCHIVE] = [break_after(20_000), answer(416)]
    fetch()
    assert ranges(mirror) == [None, "bytes=20000-", None]


def test_cut_without_content_length_is_caught_by_the_checksum(mirror, fetch):
    mirror.sends_length = False
    mirror.faults[ARCHIVE] = [break_after(20_000)]
    fetch()


def test_silence_times_out_and_resumes(mirror, fetch, monkeypatch):
    monkeypatch.setattr(service, "SILENCE_SECONDS", 0.5)
    mirror.faults[ARCHIVE] = [stall_after(20_000)]
    fetch()
    assert ranges(mirror)[-1] == "bytes=20000-"


@pytest.mark.parametrize(
    ("path", "stale"),
    [(CHECKSUM, hashlib.sha256(NEXT_BUILD).hexdigest().encode()), (ARCHIVE, NEXT_BUILD)],
    ids=["checksum", "archive"],
)
def test_stale_half_has_both_fetched_again_past_the_cache(mirror, fetch, path, stale):
    mirror.faults[path] = [answer(200, stale)]
    fetch()
    assert mirror.paths_asked() == [CHECKSUM, ARCHIVE] * 2
    assert [headers["Cache-Control"] for _, headers in mirror.requests[2:]] == ["no-cache"] * 2


def test_wrong_checksum_fails_and_keeps_nothing(mirror, fetch, raw):
    mirror.files[ARCHIVE] = NEXT_BUILD
    with pytest.raises(CardlexError, match=r"does not match its \.sha256"):
        fetch()
    assert not list(raw.iterdir())


@pytest.mark.parametrize("path", [CHECKSUM, ARCHIVE])
@pytest.mark.parametrize(
    ("status", "body", "cause"), [(401, HTML, "401"), (200, HTML, "HTML page"), (200, b"", "empty")]
)
def test_answer_that_is_not_the_file(mirror, fetch, path, status, body, cause):
    mirror.faults[path] = [answer(status, body)] * 50
    with pytest.raises(CardlexError, match=cause):
        fetch()
    assert mirror.paths_asked().count(path) == (1 if status == 401 else 3)


def test_403_for_the_checksum_means_that_there_is_none(mirror, fetch, capsys):
    mirror.faults[CHECKSUM] = [answer(403)] * 2
    fetch()
    assert "has no .sha256" in capsys.readouterr().err
    mirror.faults[ARCHIVE] = [answer(403)]
    with pytest.raises(CardlexError, match=r"json\.xz: the server answered 403"):
        fetch()


def test_failure_of_the_checksum_names_the_checksum(mirror, fetch):
    mirror.faults[CHECKSUM] = [answer(500)] * 50
    with pytest.raises(CardlexError, match=r"\.sha256: the server answered 500"):
        fetch()


@pytest.mark.parametrize(
    ("path", "start", "limit"),
    [
        (CHECKSUM, b"HTTP/1.0 200 OK\n\n", "ANSWER_SECONDS"),
        (CHECKSUM, b"HTTP/1.0 200 OK\nEndless: ", "ANSWER_SECONDS"),
        (ARCHIVE, b"HTTP/1.0 200 OK\nEndless: ", "ANSWER_SECONDS"),
        (ARCHIVE, b"HTTP/1.0 200 OK\n\n", "TOTAL_SECONDS"),
    ],
)
def test_answer_that_trickles_has_a_deadline(mirror, fetch, monkeypatch, path, start, limit):
    monkeypatch.setattr(service, limit, 0.3)
    mirror.faults[path] = [trickle(start + b"a" * 10_000)] * 50
    with pytest.raises(CardlexError, match=r"0\.3 seconds"):
        fetch()


def test_tls_handshake_gets_the_time_that_the_message_says(fetch, monkeypatch, capsys):
    monkeypatch.setattr(service, "CONNECT_SECONDS", 0.1)
    monkeypatch.setattr(service, "SILENCE_SECONDS", 1)
    with socket.create_server(("127.0.0.1", 0)) as mute, pytest.raises(CardlexError, match="after 1 seconds"):
        fetch(f"https://127.0.0.1:{mute.getsockname()[1]}")
    assert "not ready after 0.1 seconds" in capsys.readouterr().err


def test_missing_file(mirror, fetch):
    with pytest.raises(CardlexError, match="404"):
        fetch(f"{mirror.url}/nowhere/")


def test_mirror_without_checksums_is_warned_of_and_asked_by_etag(mirror, fetch, capsys):
    del mirror.files[CHECKSUM]
    first = fetch()
    assert "has no .sha256" in capsys.readouterr().err
    assert fetch(last=first) is first
    mirror.files[ARCHIVE] = NEXT_BUILD
    fetch(last=first, expect=NEXT_BUILD)


def test_checksum_in_the_style_of_sha256sum(mirror, fetch):
    mirror.files[CHECKSUM] = mirror.files[CHECKSUM].upper() + b"  AllPrintings.json.xz\n"
    fetch()


def test_gz_file_labelled_as_gzip_encoding_stays_packed(mirror, fetch):
    packed = gzip.compress(BUILD)
    mirror.publish(packed, "/TST.json.gz")
    mirror.faults["/TST.json.gz"] = [answer(200, packed, {"Content-Encoding": "gzip"})]
    fetch(f"{mirror.url}/TST.json.gz", expect=packed)


def test_password_and_query_are_not_recorded(mirror, fetch):
    found = fetch(mirror.url.replace("//", "//me:secret@") + "/?token=secret")
    assert "secret" not in repr(found)


@pytest.mark.parametrize(("limit", "value"), [("MAX_DOWNLOAD_BYTES", 1000), ("TOTAL_SECONDS", -1)])
def test_limits(fetch, monkeypatch, limit, value):
    monkeypatch.setattr(service, limit, value)
    with pytest.raises(CardlexError, match="over the limit"):
        fetch()


def test_unreachable_service_is_told_at_once_with_what_to_do(fetch, waits):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(CardlexError, match=r"cannot be reached.*SOURCE=.*make demo"):
            fetch(f"http://127.0.0.1:{not_listening.getsockname()[1]}")
    assert sum(waits) < 1


def test_local_file_is_checked_against_a_checksum_beside_it(tmp_path, fetch):
    path = tmp_path / "cards [1].json.xz"
    path.write_bytes(BUILD)
    assert fetch(path) == fetch(path.as_uri())
    path.with_name(f"{path.name}.sha256").write_text("0" * 64)
    with pytest.raises(CardlexError, match="does not match"):
        fetch(path)


@pytest.mark.parametrize(("name", "cause"), [("absent.json", "no file"), ("", "is a folder")])
def test_local_path_that_is_no_file(tmp_path, fetch, name, cause):
    with pytest.raises(CardlexError, match=cause):
        fetch(tmp_path / name)


def test_pruning_keeps_the_newest_and_those_in_use(mirror, fetch, raw):
    files = []
    for day in range(6):
        mirror.publish(bytes([day]))
        files.append(fetch(expect=bytes([day])).file)
    (raw / "notes.txt").touch()
    prune(raw, {files[0], files[-1]})
    kept = {path.name for path in raw.iterdir()}
    assert len(kept) == DOWNLOADS_KEPT + 1
    assert kept > {"notes.txt", files[0], files[-1]}
