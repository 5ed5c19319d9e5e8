"""The report stage: a page with coverage and the failing cards."""

from pathlib import Path

import duckdb
import jinja2

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>cardlex coverage</title>
<h1>Coverage</h1>
<p>{{ source }}: {{ parsed }} of {{ parsed + failed }} lines parse.</p>
<h2>Failing cards</h2>
<dl>{% for name, text in failures %}<dt>{{ name }}</dt><dd>{{ text }}</dd>{% endfor %}</dl>
</html>
"""


def write_report(database: Path, out_dir: Path) -> None:
    with duckdb.connect(database, read_only=True) as connection:
        [(source, parsed, failed)] = connection.execute(
            "select source, lines_parsed, lines_failed from runs order by run_id desc limit 1"
        ).fetchall()
        failures = connection.execute(
            "select card_name, text from lines where status = 'failed' order by card_name, line_id"
        ).fetchall()
    page = jinja2.Template(_PAGE, autoescape=True)
    html = page.render(source=source, parsed=parsed, failed=failed, failures=failures)
    (out_dir / "index.html").write_text(html, encoding="utf-8")
