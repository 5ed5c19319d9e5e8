"""Grows the trees of chances.py from the decisions that real cards took, a level at a time."""

from typing import Any

import polars as pl

from cardlex.cards.generating.chances import ANY_OTHER, Counted

_DEEPEST = 9
_FEWEST_IN_A_BRANCH = 8  # with fewer, a branch would be a record of single cards
_FEWEST_FOR_A_WAY = 2
_WORTH_A_BRANCH = 5.0  # in log likelihood
_COST_OF_A_WAY = 0.8  # or a circumstance with many values would win by chance
_TELLING_ABSENCE = 3.0  # how often a way that never comes was to be expected, for that to be no accident


def grow(taken: pl.DataFrame) -> Counted:
    """`taken` has a row for each decision taken: `decision`, `way`, and a column for each circumstance."""
    names = [name for name in taken.columns if name not in ("decision", "way")]
    trees: dict[str, Any] = {}
    decisions = sorted(taken["decision"].unique())
    places = [(trees, decision) for decision in decisions]  # where each node's tree belongs
    rows = taken.with_columns(node=pl.col("decision").cast(pl.String).cast(pl.Enum(decisions)).to_physical())
    rows = rows.cast({"node": pl.Int64})
    settled = []  # the rows, once they are in a leaf
    for depth in range(_DEEPEST + 1):
        forks = _best_forks(rows, names) if depth < _DEEPEST else {}
        is_forked = pl.col("node").is_in(list(forks))
        settled.append(rows.filter(~is_forked))
        leaves = settled[-1].group_by("node", "way").len()
        for node, way, count in leaves.filter(pl.col("len") >= _FEWEST_FOR_A_WAY).rows():
            parent, key = places[node]
            parent.setdefault(key, {})[way] = count
        if not forks:
            break
        branches = []
        for node, (name, values) in sorted(forks.items()):
            parent, key = places[node]
            fork: dict[str, Any] = {}
            parent[key] = [name, fork]
            for value in (*values, ANY_OTHER):
                branches.append((node, name, value, len(places)))
                places.append((fork, value))
        rows = _sent_down(rows.filter(is_forked), branches, names)
    return Counted(trees, _absences(pl.concat(settled), names))


def _absences(rows: pl.DataFrame, names: list[str]) -> dict[str, dict[str, dict[str, list[str]]]]:
    """The ways that are never taken in some circumstance, although the trees would take them there."""
    shares = _shares(rows).filter(pl.col("len") >= _FEWEST_FOR_A_WAY).drop("len")
    undecided = rows.join(shares, "node", "semi")
    found: dict[str, dict[str, dict[str, list[str]]]] = {}
    for name in names:
        expected = (
            undecided.group_by("decision", "node", name)
            .len()
            .join(shares, "node")
            .group_by("decision", name, "way")
            .agg(expected=(pl.col("len") * pl.col("share")).sum())
            .filter(pl.col("expected") >= _TELLING_ABSENCE)
        )
        absent = expected.join(undecided, ["decision", name, "way"], "anti")
        for decision, value, way, _ in sorted(absent.rows()):
            found.setdefault(decision, {}).setdefault(name, {}).setdefault(value, []).append(way)
    return found


def _shares(rows: pl.DataFrame) -> pl.DataFrame:
    """Of the ways of each node that has more than one."""
    counts = rows.group_by("node", "way").len()
    return counts.with_columns(share=pl.col("len") / pl.col("len").sum().over("node")).filter(
        pl.col("share") < 1
    )


def _best_forks(rows: pl.DataFrame, names: list[str]) -> dict[int, tuple[str, list[str]]]:
    """For each node that gains by a fork: the circumstance, and its values that get a branch of their own."""
    shares = _shares(rows).drop("len")
    undecided = rows.join(shares, "node", "semi")
    count = pl.col("len")
    gain = (count * (count / count.sum() / pl.col("share")).log()).sum() - _COST_OF_A_WAY * pl.len()
    gains = pl.concat(
        undecided.group_by("node", name, "way")
        .len()
        .join(shares, ["node", "way"])
        .group_by("node", name)
        .agg(gain=gain - _WORTH_A_BRANCH, size=count.sum())
        .filter(pl.col("gain") > 0, pl.col("size") >= _FEWEST_IN_A_BRANCH)
        .group_by("node")
        .agg(pl.col("gain").sum().round(6), name=pl.lit(name), values=pl.col(name).cast(pl.String))
        for name in names
    )
    best = gains.sort("gain", descending=True, maintain_order=True).unique("node", keep="first")
    return {node: (name, sorted(values)) for node, _, name, values in best.rows()}


def _sent_down(
    rows: pl.DataFrame, branches: list[tuple[int, str, str, int]], names: list[str]
) -> pl.DataFrame:
    table = pl.DataFrame(branches, ["node", "name", "value", "branch"], orient="row")
    others = table.filter(pl.col("value") == ANY_OTHER).select("node", "name", other="branch")
    value = pl.coalesce(pl.when(pl.col("name") == name).then(pl.col(name).cast(pl.String)) for name in names)
    return (
        rows.join(others, "node")
        .with_columns(value=value)
        .join(table.drop("name"), ["node", "value"], "left")
        .with_columns(node=pl.coalesce("branch", "other"))
        .select(rows.columns)
    )
