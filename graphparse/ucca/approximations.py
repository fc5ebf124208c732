"""UCCA in the shapes that dependency and constituency parsers learn, and back."""

from collections.abc import Collection

from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.ucca.constituency import from_constituency, to_constituency
from graphparse.ucca.from_bilexical import from_bilexical
from graphparse.ucca.to_bilexical import to_bilexical
from graphparse.ucca.units import require_ucca

APPROXIMATIONS = ("bilexical-dag", "bilexical-tree", "constituency")


def approximate(graph: Graph, kind: str, *, labels: Collection[str] | None = None) -> Graph:
    """A UCCA graph as one of `APPROXIMATIONS`, with framework `ucca-<kind>`.

    All keep implicit units and gaps, only the DAG keeps remote edges, and none keeps linkage.
    Given the `labels` of a training set, each label becomes the nearest of those.
    """
    _check(kind)
    require_ucca(graph, "approximate")
    if kind != "constituency":
        return to_bilexical(graph, dag=kind == "bilexical-dag", labels=labels)
    return to_constituency(graph, labels)


def from_approximation(graph: Graph, kind: str) -> Graph:
    """The UCCA graph that an approximation stands for. It is well formed whatever the input."""
    _check(kind)
    if kind == "constituency":
        return from_constituency(graph)
    return from_bilexical(graph, dag=kind == "bilexical-dag")


def _check(kind: str) -> None:
    if kind not in APPROXIMATIONS:
        raise GraphparseError(f"no approximation {kind!r}; there are {', '.join(APPROXIMATIONS)}")
