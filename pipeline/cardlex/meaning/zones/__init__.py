"""The third pass: where each thing is when a clause speaks of it, branch by branch."""

from msgspec.structs import force_setattr

from cardlex.meaning.draft import Draft
from cardlex.meaning.zones.history import zone_of
from cardlex.meaning.zones.routes import destination, moved, names, origin

__all__ = ["destination", "find_zones", "moved", "names", "zone_of"]


def find_zones(draft: Draft) -> None:
    for clause in draft.moves:
        force_setattr(clause.term, "to_zones", destination(draft, clause))
        force_setattr(clause.term, "from_zones", origin(draft, clause))
