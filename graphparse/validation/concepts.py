"""Well-formedness of graphs over concepts: AMR and EDS."""

import re
from collections import Counter

from graphparse.graph import Graph
from graphparse.validation.structure import Finding, Findings

# Beyond penman's list: any preposition or conjunction, and :compared-to from before AMR 3.0.
_ALSO_ROLES = re.compile("(prep|conj)-.+|compared-to")


def amr_constants(graph: Graph) -> Findings:
    """A constant is the value of exactly one role, and has no roles itself."""
    for node in graph.nodes:
        if "constant" in node.properties and (
            node.outgoing or len(node.incoming) != 1 or node in graph.tops
        ):
            yield Finding(node, "constant", "is a constant, so must be the value of just one role")


def amr_roles(graph: Graph) -> Findings:
    """Roles are those of the AMR guidelines, and a node has each `:opN` or `:sntN` once."""
    from penman.models.amr import model  # Slow, and only AMR needs it.

    for edge in graph.edges:
        if not (model.has_role(f":{edge.label}") or _ALSO_ROLES.fullmatch(edge.label)):
            yield Finding(edge.source, "role", f"has :{edge.label}, which is not an AMR role")
    for (node, role), count in Counter((e.source, e.label) for e in graph.edges).items():
        if count > 1 and re.fullmatch("(op|snt)[0-9]+", role):
            yield Finding(node, "repeated-role", f"has {count} :{role} edges")


def eds_anchors(graph: Graph) -> Findings:
    """Each node has one span, which lies within the text if that is known."""
    for node in graph.nodes:
        if len(node.anchors) != 1:
            yield Finding(node, "anchor", f"has {len(node.anchors)} spans instead of one")
        for start, end in node.anchors:
            if not 0 <= start <= end or (graph.text and end > len(graph.text)):
                yield Finding(node, "anchor", f"has <{start}:{end}>, which is no span of the text")


def eds_roles(graph: Graph) -> Findings:
    """A node has each role at most once."""
    for (node, role), count in Counter((e.source, e.label) for e in graph.edges).items():
        if count > 1:
            yield Finding(node, "repeated-role", f"has {count} {role} edges")
