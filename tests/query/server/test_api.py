"""The API and the guards, over real HTTP."""

import http.client
import shutil
import time
from contextlib import closing
from urllib.parse import urlsplit

import duckdb
import pytest

from cardlex.query.server.app import (
    MAX_BODY_BYTES,
    MAX_HEADER_BYTES,
    MAX_PASTED_CHARACTERS,
    PASTED_TYPE,
    make_app,
)
from cardlex.query.server.worker import UnavailableError, Worker
from invented import card


@pytest.fixture
def search(client, address):
    return lambda query, **params: client.get(f"{address}api/search", params={"q": query, **params})


def status_of(address, path, method="GET", headers=None):
    """For a request that `requests` would tidy before sending."""
    with closing(http.client.HTTPConnection(urlsplit(address).netloc)) as connection:
        connection.request(method, path, headers=headers or {})
        return connection.getresponse().status


@pytest.mark.parametrize("output", ["json", "csv"])
@pytest.mark.parametrize("query", ["o:draw", "t:wall order:mv direction:desc .mv,released", "nothing"])
def test_the_rows_are_those_of_the_command(search, cli, data_dir, query, output):
    answer = search(query, format=output) if output == "csv" else search(query)
    assert answer.status_code == 200
    assert answer.content.decode() == cli("search", query, "--format", output, "--data-dir", data_dir).stdout


def test_an_order_yields_to_that_of_the_query(search):
    assert search("t:wall", order="-mv").json()[0]["name"] == "Wall 59"
    assert search("t:wall order:mv", order="-mv").json()[0]["name"] == "Wall 00"


@pytest.mark.parametrize(
    ("query", "params", "message"),
    [
        ("t:elf tpye:x", {"order": "mv"}, "Did you mean type"),
        ("", {}, "empty"),
        ("a\x00", {}, "control character"),
        ("é" * 4_001, {}, "the limit is 4,000"),
        ("t:wall", {"order": "mv; drop table cards"}, "There is no order"),
        ("t:wall", {"where": "true"}, "There is no parameter 'where'"),
        ("t:wall", {"format": "xml"}, "json or csv"),
    ],
    ids=range(7),
)
def test_a_bad_request_gets_its_message(search, query, params, message):
    answer = search(query, **params)
    assert answer.status_code == 400
    assert message in answer.json()["error"]


def test_sql_in_a_query_is_only_text(search):
    assert search('o:"\'); drop table cards; --"').json() == []


def test_it_listens_on_this_computer_and_refuses_a_foreign_host(address):
    assert urlsplit(address).hostname == "127.0.0.1"
    for path in ("/", "/data/names.js", "/serve.js", "/api/search?q=wall"):
        assert status_of(address, path, headers={"Host": f"localhost:{urlsplit(address).port}"}) == 200
        for host in ("cards.example", "127.0.0.1.cards.example", "localhost.example:80", ""):
            assert status_of(address, path, headers={"Host": host}) == 400, (path, host)


def test_no_file_outside_the_report_is_served(address, data_dir):
    (data_dir / "report/data/way-out").symlink_to(data_dir / "cards.duckdb")
    (data_dir / "report/.hidden").touch()
    paths = ["/../cards.duckdb", "/data/%2e%2e/%2e%2e/cards.duckdb", "/cards.duckdb", "/data/way-out"]
    paths += [f"/%2f{data_dir}/cards.duckdb", "/.hidden", "/data/", "/a%00b", "/" + "x" * 5_000]
    assert {path[:60]: status_of(address, path) for path in paths} == {path[:60]: 404 for path in paths}


def test_requests_are_limited_in_size(client, address):
    assert status_of(address, "/api/search?q=" + "a" * MAX_HEADER_BYTES) == 431
    assert status_of(address, "/page/check", "POST", {"Content-Length": str(MAX_BODY_BYTES + 1)}) == 413
    text = "a" * (MAX_PASTED_CHARACTERS + 1)
    answer = client.post(f"{address}page/check", text, headers={"Content-Type": PASTED_TYPE})
    assert "the limit is 50,000" in answer.json()["error"]


def test_a_form_on_another_site_cannot_send_text(client, address):
    assert client.post(f"{address}page/check", {"text": "Ox"}).status_code == 415
    assert (
        client.post(f"{address}page/check", "Ox", headers={"Content-Type": "text/plain"}).status_code == 415
    )


def test_the_dashboard_of_an_older_cardlex_is_served_with_a_notice(data_dir, tmp_path):
    page = (data_dir / "report/index.html").read_text(encoding="utf-8")
    (tmp_path / "report").mkdir()
    (tmp_path / "report/index.html").write_text(page.partition("<!-- cardlex serve")[0], encoding="utf-8")
    served = make_app(tmp_path, worker=None).test_client().get("/").text
    assert "from an older cardlex" in served
    assert 'src="serve.js"' not in served


def test_work_past_the_time_limit_is_stopped_and_the_next_job_runs():
    with closing(Worker(0.2)) as worker:
        with pytest.raises(UnavailableError, match=r"limit of 0\.2 seconds"):
            worker.run(time.sleep, 600)
        worker.seconds = 60
        assert worker.run(abs, -1) == 1


def test_the_database_is_closed_between_requests(search, data_dir):
    assert search("wall").ok
    with duckdb.connect(data_dir / "cards.duckdb"):
        refused = search("wall")
    assert (refused.status_code, "open for writing" in refused.json()["error"]) == (503, True)
    assert search("wall").ok


@pytest.mark.slow
def test_an_open_page_follows_a_refresh(serving, build_data_dir, visit):
    data_dir = build_data_dir([card("Old Owl", "Flying")])
    with serving(data_dir) as address:
        page = visit(address, "search?q=old")
        build_data_dir([card("Old Owl", "Flying"), card("New Newt", "Haste")], data_dir)
        page.get_by_label("Query").fill("newt")
        page.keyboard.press("Enter")
        page.get_by_role("link", name="New Newt").click()
        page.wait_for_selector(".parsed >> text=Haste")


def test_a_port_in_use_and_a_folder_without_data(cli, address, data_dir, tmp_path):
    port = urlsplit(address).port

    def error(folder):
        result = cli("serve", "--port", port, "--data-dir", folder)
        assert result.exit_code == 1
        return result.stderr

    assert f"Port {port} cannot be used: it is in use" in error(data_dir)
    assert "There is no database" in error(tmp_path)
    shutil.copy(data_dir / "cards.duckdb", tmp_path)
    assert "There is no dashboard" in error(tmp_path)
