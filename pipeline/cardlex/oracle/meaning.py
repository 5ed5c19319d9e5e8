"""Small rewrites after a parse, so that wordings that mean the same give the same tree."""

from cardlex.parser import Node


def settle(tree: Node) -> None:
    for node in tree.walk():
        if node.type == "act":  # a verb from the lexicon names its own node
            node.type = str(node.fields.pop("action")[0])
        if node.type == "line":
            _lift_abilities(node)


def _lift_abilities(line: Node) -> None:
    """ "8+ | Flying, haste" is two abilities, each with the threshold."""
    abilities = []
    for ability in line.children("ability"):
        if ability.type != "line":
            abilities.append(ability)
            continue
        for inner in ability.children("ability"):
            inner.fields |= {label: values for label, values in ability.fields.items() if label != "ability"}
            abilities.append(inner)
    line.fields["ability"] = list(abilities)
