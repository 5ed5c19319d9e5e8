import marimo

__generated_with = "0.26.1"
app = marimo.App(width="medium", app_title="A tour of SQL over abilities")

with app.setup:
    import altair as alt
    import marimo as mo

    import cardlex

    COLOURS = ["White", "Blue", "Black", "Red", "Green"]


@app.cell(hide_code=True)
def _():
    mo.md("""
    # A tour of SQL over abilities

    Each stop is a question, the query that answers it, and a chart. Edit any query and its chart follows.
    `docs/data-dictionary.md` describes every column. Lines that the grammar cannot read yield no effects, so
    counts are a little low.
    """)
    return


@app.cell(hide_code=True)
def _():
    try:
        db = cardlex.open_database()
    except cardlex.CardlexError as error:
        _advice = "To try the demo, run `make demo`, then `make notebook DATA=demo-data`."
        mo.stop(True, mo.vstack([mo.plain_text(str(error)), mo.md(_advice)]).callout("warn"))
    _source, _version = db.sql("select source, data_version from runs order by run_id desc").pl().row(0)
    mo.plain_text("The demo's cards are invented." if _source == "demo" else f"Card data: {_version}")
    return (db,)


@app.cell(hide_code=True)
def _():
    mo.md("""
    ## Which creatures draw a card when they enter?

    A search of the text for "enters" and "draw" also finds creatures that enter and then draw when they die.
    `triggers` and `effects` share an `ability_id`, so the join holds within one ability.
    """)
    return


@app.cell
def _(db):
    drawers = db.sql("""
        select distinct effects.card_name, amount, is_optional, abilities.text
        from effects
        join triggers using (ability_id)
        join abilities using (ability_id)
        join faces on faces.face_id = effects.face_id
        where action = 'draw' and actor = 'you'
            and event = 'enters' and is_self and not effects.is_granted
            and 'Creature' in types
        order by all
    """).pl()
    drawers
    return


@app.cell(hide_code=True)
def _():
    mo.md("""
    ## Which effects belong to which colour?

    Of the one-coloured tournament cards that have an effect, the share that each colour holds. An even spread
    would be 20%.
    """)
    return


@app.cell
def _(db):
    colour_pie = db.sql(
        """
        with counts as (
            select action, $colours[strpos('WUBRG', colors[1])] as colour, count(distinct card_id) as cards
            from effects
            join cards using (card_id)
            where is_tournament and len(colors) = 1 and action in (
                'add_mana', 'counter_spell', 'create_token', 'deal_damage', 'destroy', 'discard', 'draw',
                'exile', 'fight', 'gain_control', 'gain_life', 'lose_life', 'mill', 'regenerate', 'sacrifice',
                'scry', 'tap'
            )
            group by all
        )
        select *, cards / sum(cards) over (partition by action) as share from counts
        order by strpos(array_to_string($colours, ''), arg_max(colour, cards) over (partition by action)),
            max(cards) over (partition by action) / sum(cards) over (partition by action) desc
        """,
        params={"colours": COLOURS},
    ).pl()
    _grid = alt.Chart(colour_pie, width=420).encode(
        x=alt.X("colour", sort=COLOURS, title=None, axis=alt.Axis(orient="top", labelAngle=0)),
        y=alt.Y("action", sort=None, title=None),
        tooltip=["action", "colour", "cards"],
    )
    _shade = alt.Color("share", scale=alt.Scale(scheme="purples", domain=[0, 1]), legend=None)
    _ink = alt.when(alt.datum.share > 0.5).then(alt.value("white")).otherwise(alt.value("black"))
    _grid.mark_rect().encode(color=_shade) + _grid.mark_text().encode(
        text=alt.Text("share", format=".0%"), color=_ink
    )
    return


@app.cell(hide_code=True)
def _():
    mo.md("""
    ## How has text grown?

    Words on a tournament card, without reminder text, by the year of its first printing. The band holds the
    middle half of the cards. The newest year may rest on few cards; point at it to see how many.
    """)
    return


@app.cell
def _(db):
    growth = db.sql("""
        with per_card as (
            select year(first_release_date) as year, coalesce(sum(word_count), 0) as words
            from cards
            left join lines using (card_id)
            where is_tournament and first_release_date is not null
            group by card_id, year
        )
        select
            year,
            count(*) as cards,
            quantile_cont(words, 0.25) as low,
            median(words) as median,
            quantile_cont(words, 0.75) as high
        from per_card
        group by year
    """).pl()
    _years = alt.Chart(growth, width="container").encode(
        x=alt.X("year:Q", axis=alt.Axis(format="d"), scale=alt.Scale(nice=False))
    )
    _band = _years.mark_area(opacity=0.2).encode(y=alt.Y("low", title="words on a card"), y2="high")
    _band + _years.mark_line(point=True).encode(y="median", tooltip=["year", "cards", "median"])
    return


@app.cell(hide_code=True)
def _():
    mo.md("""
    ## Which kinds of ability took the room?

    Abilities on a new tournament card. "Flying, haste" is two, and a modal spell with its bullets is one.
    """)
    return


@app.cell
def _(db):
    kinds = db.sql("""
        with new_cards as (
            select card_id, year(first_release_date) as year, count(*) over (partition by year) as cards
            from cards
            where is_tournament and first_release_date is not null
        )
        select year, kind, count(*) / cards as per_card
        from abilities
        join new_cards using (card_id)
        where not is_granted
        group by year, kind, cards
    """).pl()
    alt.Chart(kinds, width="container").mark_line().encode(
        x=alt.X("year:Q", axis=alt.Axis(format="d"), scale=alt.Scale(nice=False)),
        y=alt.Y("per_card", title="abilities on a card"),
        color="kind",
        strokeDash="kind",
        tooltip=["year", "kind", alt.Tooltip("per_card", format=".2f")],
    )
    return


@app.cell(hide_code=True)
def _(db):
    _events = db.sql("""
        select trigger_event from effects where trigger_event is not null
        group by all order by count(*) desc, trigger_event limit 25
    """).pl()["trigger_event"]
    event = mo.ui.dropdown(_events.to_list(), value=_events.first(), label="Event")
    mo.vstack([mo.md("## What follows a trigger?"), event])
    return (event,)


@app.cell
def _(db, event):
    follow_ups = db.sql(
        """
        select action, count(distinct card_id) as cards, min(card_name) as example
        from effects
        where trigger_event = $event and not is_granted
        group by action
        order by cards desc, action
        limit 15
        """,
        params={"event": event.value},
    ).pl()
    alt.Chart(follow_ups, width="container").mark_bar().encode(
        x="cards", y=alt.Y("action", sort=None, title=None), tooltip=["cards", "example"]
    )
    return


@app.cell(hide_code=True)
def _():
    mo.md("""
    ## What does mana buy?

    Instants and sorceries that deal a fixed amount of damage to any target. `objects` says what an effect
    names.
    """)
    return


@app.cell
def _(db):
    burn = db.sql("""
        select mana_value, amount as damage, count(distinct cards.card_id) as cards, min(name) as example
        from effects
        join objects using (effect_id)
        join cards on cards.card_id = effects.card_id
        where action = 'deal_damage' and effects.kind = 'spell' and amount is not null
            and is_target and noun = 'any' and is_tournament and face_count = 1
        group by all
    """).pl()
    alt.Chart(burn, width="container").mark_circle().encode(
        x=alt.X("mana_value", title="mana value", axis=alt.Axis(tickMinStep=1)),
        y="damage",
        size="cards",
        tooltip=["mana_value", "damage", "cards", "example"],
    )
    return


if __name__ == "__main__":
    app.run()
