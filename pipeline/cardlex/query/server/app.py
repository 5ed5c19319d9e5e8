"""The routes, and what guards them."""

import errno
import os
import socket
from contextlib import closing
from pathlib import Path

from flask import Flask, jsonify, redirect, request, send_file
from flask.typing import ResponseReturnValue
from waitress.server import create_server
from werkzeug import Response
from werkzeug.exceptions import BadRequest, HTTPException, NotFound, SecurityError, UnsupportedMediaType

from cardlex.common.errors import CardlexError
from cardlex.query.search import open_for_search
from cardlex.query.server import cards, pasted, results
from cardlex.query.server.worker import UnavailableError, Worker

HOST = "127.0.0.1"
PASTED_TYPE = "text/x-cardlex"
MAX_SECONDS = 10
MAX_PASTED_CHARACTERS = 50_000
MAX_HEADER_BYTES = 64 * 1024  # the longest query fits, even if every character is escaped
MAX_BODY_BYTES = 1024 * 1024

_HERE = Path(__file__).parent
_PLACE_FOR_PAGES = "<!-- cardlex serve adds its pages here -->"
_PAGES = '<link rel="stylesheet" href="serve.css"><script src="serve.js"></script>'
_OLD_DASHBOARD = "This dashboard is from an older cardlex. Run `cardlex all` to get the search page."
_HEADERS = {
    # The dashboard's script and styles are inline, so that it also works from disk.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; "
    "form-action 'self'; img-src 'self' data: https://cards.scryfall.io",
    "Cross-Origin-Resource-Policy": "same-origin",  # or any site could load the data files as scripts
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0).lower()
        raise CardlexError(f"Port {port} cannot be used: {cause}. Name another with --port.") from error


def serve(data_dir: Path, listener: socket.socket) -> None:
    """Answer requests until the process is interrupted."""
    with closing(Worker(MAX_SECONDS)) as worker:
        create_server(
            make_app(data_dir, worker),
            sockets=[listener],
            threads=8,
            max_request_header_size=MAX_HEADER_BYTES,
            max_request_body_size=MAX_BODY_BYTES,
            channel_timeout=30,
        ).run()


def make_app(data_dir: Path, worker: Worker) -> Flask:
    app = Flask(__name__, static_folder=None)
    # Another site could point a name of its own at this address, and then read the answers.
    app.config["TRUSTED_HOSTS"] = [HOST, "localhost"]
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(CardlexError, _problem)
    data_dir = data_dir.expanduser().absolute()

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.get("/api/search")
    def search() -> ResponseReturnValue:
        output = request.args.get("format", "json")
        if output not in ("json", "csv"):
            raise BadRequest("The format is json or csv.")
        text = worker.run(results.rows_as_text, data_dir, _asked(), is_csv=output == "csv")
        return Response(text, mimetype="text/csv" if output == "csv" else "application/json")

    # What is under /page/ is for the pages alone, and changes with them.
    @app.get("/page/results")
    def page_of_results() -> ResponseReturnValue:
        return worker.run(results.page_of_results, data_dir, _asked(), request.args.get("page", 1, type=int))

    @app.get("/page/completions")
    def completions() -> ResponseReturnValue:
        return worker.run(results.completions, data_dir, request.args.get("q", ""))

    @app.get("/page/card")
    def card() -> ResponseReturnValue:
        return worker.run(cards.card_page, data_dir, request.args.get("name", ""))

    @app.get("/page/related")
    def related() -> ResponseReturnValue:
        return worker.run(cards.related_cards, data_dir, request.args.get("card", ""))

    @app.post("/page/check")
    def check() -> ResponseReturnValue:
        return worker.run(pasted.check_text, _pasted_text())

    @app.post("/page/deck")
    def deck() -> ResponseReturnValue:
        return worker.run(pasted.deck_report, data_dir, _pasted_text(), request.args.get("format"))

    @app.get("/search")
    def search_page() -> ResponseReturnValue:
        return redirect(f"/#/search?{request.query_string.decode(errors='replace')}".removesuffix("?"))

    @app.get("/serve.js")
    def scripts() -> ResponseReturnValue:
        return Response(f'"use strict";\n{_joined("scripts/*.js")}addPages();\n', mimetype="text/javascript")

    @app.get("/serve.css")
    def styles() -> ResponseReturnValue:
        return Response(_joined("styles/*.css"), mimetype="text/css")

    @app.get("/")
    @app.get("/index.html")
    def dashboard() -> ResponseReturnValue:
        page = _report_file(data_dir, "index.html").read_text(encoding="utf-8")
        if _PLACE_FOR_PAGES not in page:
            return page.replace(
                '<div id="headline">', f'<p class="notice">{_OLD_DASHBOARD}</p><div id="headline">'
            )
        return page.replace(_PLACE_FOR_PAGES, _PAGES)

    @app.get("/<path:name>")
    def report_file(name: str) -> ResponseReturnValue:
        return send_file(_report_file(data_dir, name))

    return app


def check_data_dir(data_dir: Path) -> None:
    open_for_search(data_dir).close()
    if not (data_dir.expanduser() / "report/index.html").is_file():
        raise CardlexError(f"There is no dashboard in {data_dir}. Build it with `cardlex all`.")


def _asked() -> results.Asked:
    if unknown := request.args.keys() - {"q", "order", "format", "page"}:
        raise BadRequest(f"There is no parameter {min(unknown)[:40]!r}. A search takes q, order and format.")
    return results.Asked(request.args.get("q", ""), request.args.get("order", ""))


def _pasted_text() -> str:
    # A browser lets another site send a form or plain text here, but not a type like this.
    if request.mimetype != PASTED_TYPE:
        raise UnsupportedMediaType(f"Send the text as {PASTED_TYPE}.")
    text = request.get_data(as_text=True)
    if len(text) > MAX_PASTED_CHARACTERS:
        raise CardlexError(
            f"The text has {len(text):,} characters; the limit is {MAX_PASTED_CHARACTERS:,}. "
            "The commands take larger files."
        )
    return text


def _report_file(data_dir: Path, name: str) -> Path:
    """Resolved anew each time, since a refresh replaces the folder. A link that leads out is not followed."""
    folder = (data_dir / "report").resolve()
    try:
        path = (folder / name).resolve()
        if path.is_relative_to(folder) and path.is_file() and not path.name.startswith("."):
            return path
    except (OSError, ValueError):  # a name that no file can have
        pass
    raise NotFound("The dashboard has no such file.")


def _joined(pattern: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(_HERE.glob(pattern)))


def _refusal(error: HTTPException) -> ResponseReturnValue:
    is_foreign = isinstance(error, SecurityError)
    message = f"This server answers only to {HOST} and localhost." if is_foreign else error.description
    return jsonify(error=message), error.code or 500


def _problem(error: CardlexError) -> ResponseReturnValue:
    return jsonify(error=str(error)), 503 if isinstance(error, UnavailableError) else 400
