"""A meaning's JSON as text for a person to read."""

from typing import Any

_WIDTH = 100


def one_line(value: Any) -> str:
    """`do(verb: draw, subject: you, amount: 1)`"""
    if isinstance(value, list):
        return f"[{', '.join(map(one_line, value))}]"
    if not isinstance(value, dict):
        return str(value)
    fields = {name: each for name, each in value.items() if name != "node"}
    if value["node"] == "role":
        return f"{fields['name']}={one_line(fields['value'])}"
    if len(fields) == 1:
        return f"{value['node']}({one_line(*fields.values())})"
    inner = ", ".join(name if each is True else f"{name}: {one_line(each)}" for name, each in fields.items())
    return f"{value['node']}({inner})" if inner else str(value["node"])


def outline(value: Any, indent: int = 0, label: str = "") -> list[str]:
    """A term goes on one line if it fits, and otherwise each of its fields on a line of its own."""
    lead = " " * indent + (f"{label}: " if label else "")
    text = lead + one_line(value)
    if len(text) <= _WIDTH or not isinstance(value, dict | list):
        return [text]
    if isinstance(value, list):
        return [lead.rstrip(), *(line for each in value for line in outline(each, indent + 2))]
    inner = (outline(each, indent + 2, name) for name, each in value.items() if name != "node")
    return [lead + value["node"], *(line for lines in inner for line in lines)]
