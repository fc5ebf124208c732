"""Which neighbour an AMR node hangs together with when it has no word of its own."""

from graphparse.graph import Node
from graphparse.transition_systems.amr_spelling import stem_of

_VALUE_ROLES = {
    "date-entity": ("month", "weekday", "year", "day", "time", "dayperiod", "season"),
    "have-org-role": ("ARG2",),
    "have-rel-role": ("ARG2", "ARG3"),
    "have-degree": ("ARG3", "ARG2"),
    "have-quant": ("ARG3", "ARG2"),
    "relative-position": ("direction", "quant"),
}
_ROLE_FRAMES = ("have-org-role-91", "have-rel-role-91", "have-rel-role-92")
_PLACEHOLDERS = ("person", "thing")
# Constants under these roles describe their parent and are not words.
_SILENT_ROLES = ("wiki", "mode", "refer-person", "refer-number", "aspect", "modal-strength")


def name_parts(name: Node) -> list[Node]:
    """The strings of a name, in order."""
    edges = [edge for edge in name.outgoing if edge.label.startswith("op")]
    return [edge.target for edge in sorted(edges, key=lambda e: (len(e.label), e.label))]


def fixed_leader(node: Node) -> Node | None:
    """The neighbour whose token the node always shares: names, dates, quantities and roles."""
    if "constant" in node.properties:
        return next((e.source for e in node.incoming if e.label in _SILENT_ROLES), None)
    stem = stem_of(node.label or "")
    roles = _VALUE_ROLES.get(stem, ())
    if stem.endswith("-quantity"):
        roles = ("unit", "quant", "scale")
    elif stem.endswith("-entity") and stem != "rate-entity":
        roles += ("value",)
    candidates = name_parts(node) if stem == "name" else node.children("name")
    candidates += [child for role in roles for child in node.children(role)]
    return candidates[0] if candidates else None


def likely_leaders(node: Node) -> list[Node]:
    """The neighbours that imply the node, unless a word spells it: "teacher" implies a person."""
    if node.label in _PLACEHOLDERS:
        frames = [edge.source for edge in node.incoming if edge.label.startswith("ARG")]
        roles = [frame for frame in node.parents("ARG0") if frame.label in _ROLE_FRAMES]
        # A frame that nothing points to is written under the node, as its description.
        return roles or [f for f in frames if not f.incoming and f not in node.graph.tops]
    if node.label in ("you", "we"):
        return [frame for frame in node.parents() if _is_imperative(frame)]
    return []


def _is_imperative(frame: Node) -> bool:
    return any(mode.label == "imperative" for mode in frame.children("mode"))
