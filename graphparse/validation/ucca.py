"""UCCA's structure, and the rules of its guidelines as `graphparse.ucca.rules` lists them."""

from collections import Counter
from collections.abc import Iterable

from graphparse.graph import Edge, Graph, Node
from graphparse.reach import reachable
from graphparse.ucca import is_linkage, is_primary, is_punctuation, primary_edge, rules
from graphparse.validation.structure import Finding, Findings


def tree(graph: Graph) -> Findings:
    """Primary edges make a tree under the root, with each token in exactly one unit."""
    holders = Counter(index for node in graph.nodes for index in node.tokens)
    for index in range(len(graph.tokens)):
        if holders[index] != 1:
            yield Finding(index, "token-parent", f"is in {holders[index]} units instead of one")
    for node in graph.nodes:
        parents = sum(map(is_primary, node.incoming))
        wanted = 0 if node in graph.tops or is_linkage(node) else 1
        if parents != wanted:
            yield Finding(node, "primary-parent", f"has {parents} primary parents, not {wanted}")


def tokens(graph: Graph) -> Findings:
    """Tokens hold no space, and punctuation is in U units, which hold nothing else."""
    for index, token in enumerate(graph.tokens):
        if token.form.split() != [token.form]:
            yield Finding(index, "token-text", "is empty or holds white space")
    for node in graph.nodes:
        types = {graph.tokens[index].properties.get("type") for index in node.tokens}
        if node.tokens and node in graph.tops:
            yield Finding(node, "root-children", "is the root, and holds tokens directly")
        if is_punctuation(node):
            if "Word" in types or node.outgoing or not node.anchors:
                yield Finding(node, "punctuation", "is U, so must hold punctuation and no more")
        elif "Punctuation" in types:
            alone = len(node.tokens) + len(node.outgoing) == 1
            if alone or not all(map(is_punctuation, node.children())):
                yield Finding(node, "punctuation", "holds punctuation that needs a U unit")


def edges(graph: Graph) -> Findings:
    """Categories are known, and stand on no more edges than they may."""
    for edge in graph.edges:
        for category in sorted(set(edge.labels) - rules.CATEGORIES):
            yield Finding(edge.target, "category", f"is {category}, which is no UCCA category")
        if edge.remote and (barred := rules.NEVER_REMOTE.intersection(edge.labels)):
            yield Finding(edge.target, "remote", f"is a remote {_either(barred)}")
        if edge.labels == ("UNA",):
            yield Finding(edge.target, "unanalysable", "is UNA without another category")
        if "UNA" in edge.labels and edge.target.outgoing:
            yield Finding(edge.target, "unanalysable", "is UNA, but has units inside")
    for node in graph.nodes:
        for side, found, single in (
            ("incoming", node.incoming, rules.AT_MOST_ONE_INCOMING),
            ("outgoing", node.outgoing, rules.AT_MOST_ONE_OUTGOING),
        ):
            for category, count in Counter(_categories(found)).items():
                if count > 1 and category in single:
                    yield Finding(node, "repeated-category", f"has {count} {side} {category} edges")


def siblings(graph: Graph) -> Findings:
    """The children of each unit may stand together."""
    for node in graph.nodes:
        has = set(_categories(node.outgoing))
        if node.outgoing and not node.anchors and all(edge.remote for edge in node.outgoing):
            yield Finding(node, "only-remotes", "has only remote children")
        if node in graph.tops and (barred := has - rules.ROOT_CHILDREN):
            yield Finding(node, "root-children", f"is the root, and has {_all(barred)}")
        for category in sorted(has):
            needed = rules.NEEDS_SIBLING.get(category)
            if needed and not needed & has:
                yield Finding(node, "missing-sibling", f"has {category} but no {_either(needed)}")
            clashes = {c for c in rules.EXCLUDED_SIBLINGS.get(category, ()) if c > category} & has
            if clashes:
                yield Finding(node, "siblings", f"has {category} beside {_all(clashes)}")


def nesting(graph: Graph) -> Findings:
    """Each unit holds only what its own categories allow."""
    for node in graph.nodes:
        edge = primary_edge(node)
        for category in edge.labels if edge and node.outgoing else ():
            has = _categories(node.outgoing)
            barred = rules.EXCLUDED_CHILDREN.get(category, frozenset()).intersection(has)
            if deep := rules.EXCLUDED_DESCENDANTS.get(category):
                below = reachable([node], Node.children)
                barred |= deep.intersection(_categories(e for n in below for e in n.outgoing))
            if barred:
                yield Finding(node, "nesting", f"is {category}, and has {_all(barred)} inside")


def linkage(graph: Graph) -> Findings:
    """A linkage node has a linker, and only linkage edges."""
    for node in filter(is_linkage, graph.nodes):
        has = set(_categories(node.outgoing))
        if "LR" not in has:
            yield Finding(node, "linkage", "links scenes, but has no LR edge")
        if has - rules.LINKAGE or node.tokens or node.incoming:
            yield Finding(node, "linkage", "links scenes, so may have only LA and LR edges")


def _categories(found: Iterable[Edge]) -> list[str]:
    return [category for edge in found for category in edge.labels]


def _all(categories: Iterable[str]) -> str:
    return " and ".join(sorted(categories))


def _either(categories: Iterable[str]) -> str:
    return " or ".join(sorted(categories))
