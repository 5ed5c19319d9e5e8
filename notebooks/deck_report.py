import marimo

__generated_with = "0.26.1"
app = marimo.App(width="medium", app_title="A report on a deck")

with app.setup:
    import altair as alt
    import marimo as mo
    import polars as pl

    import cardlex
    from cardlex.cards.namelists import parse_name_list
    from cardlex.query.deck import report_on_deck

    REAL_DECK = (
        "4 Soul Warden\n4 Ajani's Pridemate\n4 Thraben Inspector\n4 Doomed Traveler\n4 Blood Artist\n"
        "4 Viscera Seer\n2 Vampire Nighthawk\n4 Raise the Alarm\n4 Murder\n2 Zombify\n2 Glorious Anthem\n"
        "4 Scoured Barrens\n2 Evolving Wilds\n9 Plains\n7 Swamp"
    )
    DEMO_DECK = (
        "4 Quayside Archivist\n4 Brine-Pickled Oracle\n4 Bilge Priest\n4 Keelhaul Order\n"
        "4 Lost in the Fog Bank\n2 Dredge Up the Drowned\n2 Shoal Colossus\n4 Sunken Causeway\n4 Kelp Meadow"
    )


@app.cell(hide_code=True)
def _():
    try:
        db = cardlex.open_database()
    except cardlex.CardlexError as error:
        _advice = "To try the demo, run `make demo`, then `make notebook DATA=demo-data`."
        mo.stop(True, mo.vstack([mo.plain_text(str(error)), mo.md(_advice)]).callout("warn"))
    _is_demo = db.sql("select max_by(source, run_id) = 'demo' from runs").pl().item()
    decklist = mo.ui.text_area(DEMO_DECK if _is_demo else REAL_DECK, rows=12, full_width=True)
    _opening = """
    # A report on a deck

    This is what `cardlex deck` prints, with plots. Paste a list of your own over this one.
    """
    mo.vstack([mo.md(_opening), decklist])
    return db, decklist


@app.cell
def _(db, decklist):
    try:
        deck = report_on_deck(db, parse_name_list(decklist.value, "The list"), "The list")
    except cardlex.CardlexError as error:
        mo.stop(True, mo.plain_text(str(error)).callout("warn"))
    _heading = f"{deck.sizes['cards']} cards, probably for {deck.format}."
    mo.vstack(
        [
            mo.plain_text("\n".join([_heading, *deck.size_problems, *deck.unknown, *deck.notes])),
            mo.ui.table(deck.cards, selection=None),
        ]
    )
    return (deck,)


@app.cell(hide_code=True)
def _():
    mo.md("""
    ## What do the spells cost?

    The last column holds every spell that costs seven or more.
    """)
    return


@app.cell
def _(deck):
    curve = pl.DataFrame(deck.curve).unpivot(index="mana_value", variable_name="kind", value_name="cards")
    alt.Chart(curve, width=420, height=200).mark_bar().encode(
        x=alt.X("mana_value:O", title="mana value", axis=alt.Axis(labelAngle=0)),
        y=alt.Y("cards", axis=alt.Axis(tickMinStep=1)),
        color=alt.Color("kind", title=None),
        tooltip=["kind", "cards"],
    )
    return


@app.cell(hide_code=True)
def _():
    mo.md("""
    ## Does the mana match the costs?

    A colour with many symbols and few sources will often be stuck in your hand.
    """)
    return


@app.cell
def _(deck):
    mo.stop(not deck.colors, mo.md("No cost in this deck asks for a colour."))
    mana = pl.DataFrame(deck.colors).unpivot(index="color", variable_name="counted", value_name="number")
    alt.Chart(mana, width=420).mark_bar().encode(
        x=alt.X("number", title=None, axis=alt.Axis(tickMinStep=1)),
        y=alt.Y("color", sort=None, title=None),
        yOffset=alt.YOffset("counted", sort=None),
        color=alt.Color("counted", sort=None, title=None),
        tooltip=["color", "counted", "number"],
    )
    return


@app.cell(hide_code=True)
def _():
    mo.md("""
    ## What are the cards for?

    Each piece of a bar is one card with its copies. Point at a piece to see which.
    """)
    return


@app.cell
def _(deck):
    mo.stop(not deck.functions, mo.md("No card in this deck has a function that cardlex knows."))
    functions = pl.DataFrame(deck.functions).drop("quantity").explode("cards").unnest("cards")
    alt.Chart(functions, width=420).mark_bar(stroke="white").encode(
        x=alt.X("quantity", title="cards", axis=alt.Axis(tickMinStep=1)),
        y=alt.Y("function", sort=None, title=None),
        detail="name",
        tooltip=["name", "quantity"],
    )
    return


@app.cell(hide_code=True)
def _():
    mo.md("""
    ## Which cards work together?

    A square means that the card of its column makes happen what a trigger of the card of its row waits for.
    """)
    return


@app.cell
def _(deck):
    mo.stop(not deck.pairs, mo.md("No trigger in this deck waits for what another of its cards does."))
    pairs = pl.DataFrame(deck.pairs).rename({"name": "card"}).explode("partners").unnest("partners")
    alt.Chart(pairs).mark_rect(stroke="white").encode(
        x=alt.X("name", title=None, axis=alt.Axis(orient="top", labelAngle=-45)),
        y=alt.Y("card", title=None),
        tooltip="why",
    )
    return


@app.cell(hide_code=True)
def _():
    mo.md("""
    ## What would be strictly better?

    These cards are within the deck's colours and its format.
    """)
    return


@app.cell
def _(deck):
    mo.ui.table(deck.better, selection=None)
    return


if __name__ == "__main__":
    app.run()
