import marimo

__generated_with = "0.26.1"
app = marimo.App(width="medium", app_title="Grammar workbench")

with app.setup:
    import html
    import json
    import os
    from pathlib import Path

    import altair as alt
    import marimo as mo
    import polars as pl

    import cardlex
    from cardlex.common.resources import GRAMMAR_DIR
    from cardlex.quality.trial import try_grammar
    from cardlex.syntax.grammar import load_grammar


@app.cell(hide_code=True)
def _():
    mo.md("""
    # Grammar workbench

    From a gap, to its lines, to a tree. Gaps come from the last build, but lines are parsed here with the
    files in `grammar/` as they are now: edit a rule, read the grammar again, and see what it fixed and
    what else it changed.
    """)
    return


@app.cell(hide_code=True)
def _():
    try:
        db = cardlex.open_database()
    except cardlex.CardlexError as error:
        _advice = "To try the demo, run `make demo`, then `make notebook DATA=demo-data`."
        mo.stop(True, mo.vstack([mo.plain_text(str(error)), mo.md(_advice)]).callout("warn"))
    scope = mo.ui.radio(
        {"All cards": "gaps", "Tournament cards": "tournament_gaps"}, "All cards", inline=True
    )
    mo.vstack([mo.md("## 1. Pick a gap"), scope])
    return db, scope


@app.cell(hide_code=True)
def _(db, scope):
    gaps = db.sql(f"select * exclude (examples) from {scope.value}").pl()
    mo.stop(gaps.is_empty(), mo.md("Every line of these cards parses.").callout("success"))
    _chart = (
        alt.Chart(gaps.head(15), width="container")
        .mark_bar()
        .encode(
            x=alt.X("cards_unlocked", title="cards that have no other gap", axis=alt.Axis(tickMinStep=1)),
            y=alt.Y("gap", sort=None, title=None),
            color=alt.Color("failure", title=None, legend=alt.Legend(orient="top")),
            tooltip=["gap", "failure", "lines", "cards_blocked", "cards_unlocked"],
        )
    )
    gap_table = mo.ui.table(gaps, selection="single", initial_selection=[0], show_column_summaries=False)
    mo.vstack([_chart, gap_table])
    return (gap_table,)


@app.cell(hide_code=True)
def _():
    reread = mo.ui.button(label="Read the grammar again")
    mo.vstack([mo.md("## 2. Pick one of its lines\n\n▸ marks where the parse stops."), reread])
    return (reread,)


@app.cell(hide_code=True)
def _(reread):
    reread  # a press runs this cell again, and so every cell that parses
    load_grammar.cache_clear()
    try:
        load_grammar()
    except cardlex.CardlexError as error:
        mo.stop(True, mo.plain_text(str(error)).callout("danger"))

    def parse(text, name, type_line):
        """The rows of `parse_text`, with the stop marked in the text."""
        _text, _stop = pl.col("text"), pl.col("stop_offset")
        _marked = pl.when(_stop.is_not_null()).then(_text.str.head(_stop) + "▸" + _text.str.slice(_stop))
        rows = cardlex.parse_text(text, name=name, type_line=type_line)
        return rows.with_columns(marked=_marked.otherwise(_text))

    return (parse,)


@app.cell(hide_code=True)
def _(db, gap_table, scope):
    mo.stop(gap_table.value.is_empty(), mo.md("No gap is picked."))
    gap_lines = db.sql(
        """
        select faces.name, type_line, failures.text
        from failures
        join lines using (line_id)
        join faces using (face_id)
        where failures.gap = $gap and failures.failure = $failure and (is_tournament or $is_any_card)
        order by length(failures.text), faces.name
        """,
        params=gap_table.value.select("gap", "failure").row(0, named=True)
        | {"is_any_card": scope.value == "gaps"},
    ).pl()
    return (gap_lines,)


@app.cell(hide_code=True)
def _(gap_lines, parse):
    retried = pl.concat(
        parse(text, name, type_line or "").select("status", "marked", name=pl.lit(name), row=pl.lit(row))
        for row, (name, type_line, text) in enumerate(gap_lines.rows())
    )
    line_table = mo.ui.table(
        retried,
        selection="single",
        initial_selection=[0],
        show_column_summaries=False,
        wrapped_columns=["marked"],
        hidden_columns=["row"],
    )
    _fixed = (retried["status"] == "parsed").sum()
    mo.vstack([mo.md(f"**{_fixed} of {len(retried)}** now parse."), line_table])
    return (line_table,)


@app.cell(hide_code=True)
def _(gap_lines, line_table):
    mo.stop(line_table.value.is_empty(), mo.md("No line is picked."))
    picked = gap_lines.row(line_table.value["row"][0], named=True)
    draft = mo.ui.text_area(picked["text"], full_width=True)
    _advice = "Change or cut words and leave the box, until it parses. What went is what the grammar lacks."
    mo.vstack([mo.md(f"## 3. Find the nearest tree\n\n{_advice}"), draft])
    return draft, picked


@app.function(hide_code=True)
def explained(reading):
    if reading["tree"]:
        return mo.json(json.loads(reading["tree"]))
    expected = ", ".join(reading["expected"] or ["nothing: it is reminder text"])
    words = f"<p><b>{html.escape(reading['marked'])}</b></p><p>Expected {html.escape(expected)}</p>"
    return mo.Html(words).callout("warn")


@app.cell(hide_code=True)
def _(draft, parse, picked):
    readings = parse(draft.value, picked["name"], picked["type_line"] or "")
    mo.vstack([explained(reading) for reading in readings.rows(named=True)])
    return


@app.cell(hide_code=True)
def _(db, gap_table):
    # Lines that already parse with a gap's word show which rule to extend.
    _words = gap_table.value["gap"].str.split(" ▸ ").explode().to_list()
    neighbours = db.sql(
        """
        select text, min(card_name) as card_name, any_value(rules) as rules
        from lines
        where status = 'parsed'
            and list_has_all(regexp_extract_all(lower(rules_text), '\\w+'), $words::text[])
        group by text
        order by length(text), text
        limit 20
        """,
        params={"words": [word for word in _words if word.isalpha()] or _words},
    ).pl()
    mo.vstack(
        [
            mo.md("## 4. See how its words are read elsewhere\n\nShort lines that have them, and parse."),
            mo.ui.table(neighbours, selection=None, show_column_summaries=False, wrapped_columns=["text"]),
        ]
    )
    return


@app.cell(hide_code=True)
def _(db, parse):
    db, parse  # this waits for a database, and runs again whenever the grammar is read again
    trial = try_grammar(Path(os.environ.get("CARDLEX_DATA_DIR") or "data"), GRAMMAR_DIR)
    change_table = mo.ui.table(
        [
            {"change": line.change, "card": line.card_name, "text": line.text, "row": row}
            for row, line in enumerate(trial.changes)
        ],
        selection="single",
        initial_selection=[0] if trial.changes else None,
        show_column_summaries=False,
        wrapped_columns=["text"] if trial.changes else None,
        hidden_columns=["row"] if trial.changes else None,
    )
    _heading = mo.md(f"## 5. See all that your edits change\n\n{trial.summary}")
    mo.vstack([_heading, change_table]) if trial.changes else _heading
    return change_table, trial


@app.cell(hide_code=True)
def _(change_table, trial):
    mo.vstack([mo.plain_text(trial.changes[line["row"]].difference) for line in change_table.value])
    return


if __name__ == "__main__":
    app.run()
