"""`cardlex serve` as a process of its own, on invented cards."""

import subprocess
import sys
from contextlib import contextmanager

import pytest
import requests

from invented import card, made_up_id

MARKUP = "</script><img src=x onerror=alert(1)>&amp;"
CARDS = [
    card(
        "Tide Scholar",
        "Flying\nWhen this creature enters, draw a card.\n{T}: Add {U}.",
        "Creature — Merfolk",
        "{1}{U}",
        legalities={"vintage": "Restricted", "modern": "Banned", "legacy": "Legal"},
        identifiers={"scryfallOracleId": made_up_id("scholar"), "scryfallId": "ab12"},
    ),
    card("Bog Glorper", "When this creature enters, glorp and draw a card.", "Creature — Frog"),
    card("Brief Loan", "Tap target creature. Its controller gains 2 life. Exile that creature.", "Instant"),
    card("Dear Loan", "Draw a card.\nCycling {2}", "Sorcery", "{3}{U}"),
    card("Cheap Loan", "Draw a card.\nCycling {2}", "Instant", "{2}{U}"),
    card("=Sum of Parts", "Draw two cards.", "Sorcery", "{4}"),
    card(MARKUP, f"Reach ({MARKUP})", "Creature — Spider"),
    *(card(f"Wall {no:02}", "Defender", cost=f"{{{no}}}") for no in range(60)),
]


@pytest.fixture(scope="session")
def serving():
    """`with serving(data_dir) as address`. The server must end cleanly, and without a traceback."""

    @contextmanager
    def serving(data_dir):
        words = [sys.executable, "-m", "cardlex", "serve", "--port", "0", "--data-dir", data_dir]
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            try:
                yield process.stdout.readline().split()[-1]
            finally:
                process.terminate()
            assert "Traceback" not in process.communicate(timeout=20)[1]
            assert process.returncode == 0

    return serving


@pytest.fixture(scope="session")
def data_dir(build_data_dir):
    return build_data_dir(CARDS)


@pytest.fixture(scope="session")
def address(serving, data_dir):
    with serving(data_dir) as address:
        yield address


@pytest.fixture
def client():
    with requests.Session() as session:
        session.trust_env = False  # no proxy
        yield session
