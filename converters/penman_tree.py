"""Between a `Graph` and the nested branches that the penman library parses and formats."""

import heapq
import re
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import count
from typing import Any

from penman.models.amr import model
from penman.types import Node as Branches

from graphparse.converters.escapes import STRING, PercentCode, quote_string, unquote_string
from graphparse.converters.penman_comments import locate
from graphparse.errors import GraphparseError
from graphparse.graph import Edge, Graph, Node

MAX_DEPTH = 300
"""The deepest nesting read or written. The penman library itself fails at about 490."""
_PART_DEPTH = 30  # A deeper graph is cut into parts of this depth, which keeps indentation short.

# Marked by their variables, which no annotation tool gives: a graph with no nodes, and a
# stand-in top over a graph that is disconnected, is too deep or has not exactly one top.
_EMPTY: Branches = ("empty", [("/", "amr-empty")])
_STAND_IN = ("parts", "graph-parts")

_ATOM = re.compile(rf"({STRING}|[^~]*)(~(?:[a-z]\.?)?\d{{1,9}}(?:,\d{{1,9}})*)?")
_SYMBOL = re.compile(r'[^\s"()/:~#\ud800-\udfff][^\s"()/:~\ud800-\udfff]*')
_LIKE_A_VARIABLE = re.compile(r"(s\d+)?[a-z]\d*")
_ROLE_CODE = PercentCode(r'[\s"()/:~]')
_NUMBERED_ROLE = re.compile(r"(ARG|op|snt)(\d{1,9})")


class TreeError(GraphparseError):
    """A fault in a tree, with a pattern that finds its place in the text."""

    def __init__(self, cause: str, place: str, occurrence: int = 0) -> None:
        super().__init__(cause)
        self.place, self.occurrence = place, occurrence


@lru_cache(maxsize=4096)
def normal_role(role: str) -> tuple[str, bool]:
    """The label that a role stands for, and whether the edge points the other way."""
    inverted = False
    while model.is_role_inverted(":" + role):
        role, inverted = role[:-3], not inverted
    return role, inverted


def is_constant(node: Node) -> bool:
    """Whether the node can be written as the bare value of its one edge."""
    return (
        node.properties.get("constant") in ("string", "symbol")
        and node.label is not None
        and len(node.properties) == len(node.incoming) == 1
        and not node.outgoing
        and node not in node.graph.tops
    )


def _seems_undefined(parent: Node, role: str, symbol: str) -> bool:
    """Whether a bare symbol is more likely a variable than a value."""
    takes_letters = parent.label == "name" or role in ("li", "value", "wiki")
    return not takes_letters and _LIKE_A_VARIABLE.fullmatch(symbol) is not None


def add_tree(graph: Graph, root: Branches) -> None:
    """Give `graph` the nodes and edges of a tree."""
    if root[0] is None or root == _EMPTY:
        return
    branches: list[tuple[Node, str, Any]] = []
    variables: dict[str, Node] = {}
    top = _define(graph, root, variables, branches)
    for order, (parent, role, target) in enumerate(branches):
        _add_branch(parent, role, target, variables).extra["order"] = order
    if ((top.id or "").rstrip("_"), top.label) == _STAND_IN and not top.incoming:
        graph.tops = top.children("top")
        # `remove_node` would search all edges once for each part.
        graph.nodes.remove(top)
        graph.edges = [edge for edge in graph.edges if edge.source is not top]
        for edge in top.outgoing:
            edge.target.incoming.remove(edge)
    else:
        graph.tops = [top]


def _define(
    graph: Graph, tree: Branches, variables: dict[str, Node], branches: list[tuple[Node, str, Any]]
) -> Node:
    """Make the node of each variable, and list the branches in the order of the text."""
    variable = tree[0]
    if variable is None:
        raise TreeError("() is a node without a variable", r"\(\s*\)")
    opening = rf"\(\s*{re.escape(variable)}(?![^\s/:)])"
    if variable in variables:
        raise TreeError(f"the variable {variable} is defined twice", opening, 1)
    node = variables[variable] = graph.add_node(id=variable)
    for role, target in tree[1]:
        if role == "/":
            if target is None:
                raise TreeError(f"{variable} has no concept after its /", opening)
            node.label = _read_atom(node, str(target))
        elif isinstance(target, tuple):
            branches.append((node, role, target))
            _define(graph, target, variables, branches)
        elif target is None:
            cause = f"{role} has no value; a value with : or ~ in it needs quotes"
            raise TreeError(cause, re.escape(role.partition("~")[0]) + r"\s*(~\S+?\s*)?[:)]")
        else:
            branches.append((node, role, str(target)))
    return node


def _split_alignment(atom: str) -> tuple[str, str]:
    match = _ATOM.fullmatch(atom)
    if match is None:
        raise TreeError(f"{atom[:40]} is not a value with an alignment", re.escape(atom))
    return match[1], match[2] or ""


def _read_atom(node: Node, atom: str) -> str:
    """The label in a concept or constant. Its alignment goes to the node."""
    value, alignment = _split_alignment(atom)
    if alignment:
        graph = node.graph
        prefix = node.extra["alignment_prefix"] = alignment.rstrip("0123456789,")
        if not graph.tokens and prefix == "~" and "constant" in node.properties:
            raise TreeError(f"{atom} needs quotes, or a ::tok line to align to", re.escape(atom))
        graph.tokens = graph.tokens or locate(graph.text.split(), graph.text)
        indices = tuple(map(int, alignment.removeprefix(prefix).split(",")))
        if not graph.tokens:
            node.extra["alignment"] = alignment
        elif max(indices) < len(graph.tokens):
            node.tokens = indices
        else:
            cause = f"{atom} is aligned past the {len(graph.tokens)} tokens, which count from 0"
            raise TreeError(cause, re.escape(atom))
    return unquote_string(value) if value.startswith('"') else value


def _add_branch(parent: Node, role: str, target: Any, variables: dict[str, Node]) -> Edge:
    graph, nests = parent.graph, isinstance(target, tuple)
    role, alignment = _split_alignment(role.removeprefix(":"))
    value, mention = (target[0], "") if nests else _split_alignment(target)
    if value in variables:
        label, inverted = normal_role(role)
        ends = (variables[value], parent) if inverted else (parent, variables[value])
        edge = graph.add_edge(*ends, _ROLE_CODE.decode(label))
        edge.extra.update(inverted=inverted, nests=nests)
        if mention:
            edge.extra["variable_alignment"] = mention
    elif _seems_undefined(parent, role, value):
        cause = f"the variable {value} is never defined; a constant spelt so needs quotes"
        raise TreeError(cause, rf"(?<=\s){value}\b")
    else:
        leaf = graph.add_node(properties={"constant": "string" if value[:1] == '"' else "symbol"})
        leaf.label = _read_atom(leaf, target)
        edge = graph.add_edge(parent, leaf, _ROLE_CODE.decode(role))
    if alignment:
        edge.extra["alignment"] = alignment
    return edge


def tree_of(graph: Graph, same_tokens: bool) -> Branches:
    """The tree for `graph`: as it was read, as far as that still fits, and otherwise as in the
    AMR releases. Alignments that are kept as text hold only with the `same_tokens` as then."""
    if not graph.nodes:
        return _EMPTY
    nesting = _spanning_edges(graph.tops[:1], {})
    too_deep = bool(_cuts(nesting, MAX_DEPTH))
    if len(graph.tops) != 1 or len(nesting) < len(graph.nodes) or too_deep:
        graph = _with_stand_in(graph)
        nesting = _spanning_edges(graph.tops, {})
        for node in _cuts(nesting, _PART_DEPTH) if _cuts(nesting, MAX_DEPTH) else ():
            nesting[node] = graph.add_edge(graph.tops[0], node, "part")
    return _Layout(graph, nesting, same_tokens).branches(graph.tops[0])


def _cuts(nesting: dict[Node, Edge | None], limit: int) -> list[Node]:
    """The nodes that must be defined directly under the top if none is to nest past `limit`."""
    depths: dict[Node, int] = {}
    cuts = []
    for node, edge in nesting.items() if len(nesting) > limit else ():
        depths[node] = 1 + (
            depths[edge.source if edge.target is node else edge.target] if edge else 0
        )
        if depths[node] > limit and not is_constant(node):
            depths[node] = 2
            cuts.append(node)
    return cuts


def _with_stand_in(graph: Graph) -> Graph:
    graph = graph.copy()
    parts = [("top", top) for top in graph.tops]
    reached = _spanning_edges(graph.tops, {})
    for node in sorted(graph.nodes, key=lambda node: bool(node.incoming)):
        if node not in reached:
            parts.append(("part", node))
            _spanning_edges([node], reached)
    # The variable must not be spelt like another, or like a constant.
    taken = {name for n in graph.nodes for name in (n.id, n.label, *n.properties.values())}
    variable = _STAND_IN[0]
    while variable in taken:
        variable += "_"
    root = graph.add_node(_STAND_IN[1], id=variable)
    graph.tops = [root]
    for role, node in parts:
        graph.add_edge(root, node, role).extra["nests"] = True
    return graph


@lru_cache(maxsize=4096)
def _inverse_role(label: str) -> str:
    role, inverted = normal_role(_ROLE_CODE.encode(label))
    return role if inverted else role + "-of"


def _spanning_edges(roots: list[Node], found: dict[Node, Edge | None]) -> dict[Node, Edge | None]:
    """Add to `found` the edge under which each node is defined: the one it was read under, or
    else one that points to it, or else an inverse, best from a node that nothing points to."""
    serial = count()
    queue: list[tuple[int, int, Node, Edge | None]] = [(0, next(serial), n, None) for n in roots]
    while queue:
        _, _, node, via = heapq.heappop(queue)
        if node in found:
            continue
        found[node] = via
        for edge in node.outgoing:
            if edge.target not in found:
                as_read = edge.extra.get("nests") and not edge.extra.get("inverted")
                heapq.heappush(queue, (0 if as_read else 1, next(serial), edge.target, edge))
        for edge in node.incoming:
            if edge.source not in found:
                heapq.heappush(queue, (_inverse_cost(edge), next(serial), edge.source, edge))
    return found


def _inverse_cost(edge: Edge) -> int:
    if edge.label + "-of" == normal_role(edge.label + "-of")[0]:
        return 4  # :consist-of is a role of its own, so :consist has no inverse.
    if edge.extra.get("inverted"):
        return 0 if edge.extra.get("nests") else 2
    return 3 if edge.source.incoming else 2


@lru_cache(maxsize=4096)
def _role_rank(role: str) -> tuple[int, str, int]:
    if role in ("wiki", "name"):
        return 0, "", role == "name"
    if numbered := _NUMBERED_ROLE.fullmatch(role):
        return 1, numbered[1], int(numbered[2])
    return 3 if normal_role(role)[1] else 2, "", 0


class _Layout:
    """Where each edge is written, and what each node is called."""

    def __init__(self, graph: Graph, nesting: dict[Node, Edge | None], same_tokens: bool) -> None:
        self.graph, self.nesting, self.same_tokens = graph, nesting, same_tokens
        self.constants = {node for node in graph.nodes if node.properties and is_constant(node)}
        self.variables = self._variables()
        self.roles: dict[Node, list[tuple[str, Edge, Node]]] = defaultdict(list)
        for edge in graph.edges:
            if nesting[edge.source] is edge or (
                edge.extra.get("inverted")
                and nesting[edge.target] is not edge
                and _inverse_cost(edge) < 4
            ):
                self.roles[edge.target].append((_inverse_role(edge.label), edge, edge.source))
            else:
                self.roles[edge.source].append((_ROLE_CODE.encode(edge.label), edge, edge.target))

    def _variables(self) -> dict[Node, str]:
        taken = {node.label for node in self.constants if node.properties["constant"] == "symbol"}
        nodes = [node for node in self.nesting if node not in self.constants]
        taken.update(str(value) for node in nodes for value in node.properties.values())
        variables = {}
        for node in nodes:
            name = node.id
            if name and name not in taken and name[0].isalpha() and _SYMBOL.fullmatch(name):
                variables[node] = name
                taken.add(name)
        used: Counter[str] = Counter()
        for node in nodes:
            initial = (node.label or "x")[0].lower()
            letter = initial if "a" <= initial <= "z" and len(initial) == 1 else "x"
            while node not in variables:
                used[letter] += 1
                name = letter if used[letter] == 1 else f"{letter}{used[letter]}"
                if name not in taken:
                    variables[node] = name
        return variables

    def branches(self, node: Node) -> Branches:
        branches: list[tuple[str, Any]] = []
        if node.label is not None:
            branches.append(("/", _atom(node.label) + self._alignment(node)))
        for name, value in node.properties.items():
            if name != "constant":
                branches.append((":" + _ROLE_CODE.encode(name), _value(node, name, str(value))))
        last = len(self.graph.edges)
        roles = self.roles[node]
        roles.sort(key=lambda role: (role[1].extra.get("order", last), _role_rank(role[0])))
        for role, edge, other in roles:
            target: Branches | str
            if other in self.constants:
                text, quoted = other.label or "", other.properties["constant"] == "string"
                target = quote_string(text) if quoted else _value(node, role, text)
                target += self._alignment(other)
            elif self.nesting[other] is edge:
                target = self.branches(other)
            else:
                target = self.variables[other] + self._kept(edge, "variable_alignment")
            branches.append((f":{role}{self._kept(edge, 'alignment')}", target))
        return self.variables[node], branches

    def _kept(self, owner: Node | Edge, key: str) -> str:
        return str(owner.extra.get(key, "")) if self.same_tokens else ""

    def _alignment(self, node: Node) -> str:
        if not node.tokens:
            return self._kept(node, "alignment")
        return str(node.extra.get("alignment_prefix", "~e.")) + ",".join(map(str, node.tokens))


def _atom(text: str) -> str:
    return text if _SYMBOL.fullmatch(text) else quote_string(text)


def _value(parent: Node, role: str, text: str) -> str:
    return quote_string(text) if _seems_undefined(parent, role, text) else _atom(text)
