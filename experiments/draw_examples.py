"""Make the pictures in docs/drawing.md."""

from pathlib import Path

import graphparse
from graphparse import Graph

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def ucca() -> Graph:
    words = ["After", "eating", ",", "Ann", "gave", "her", "plan", "up"]
    graph = Graph(words, framework="ucca", id="plan")
    root, eating, giving, plan = graph.add_node(top=True), *(graph.add_node() for _ in range(3))
    ann = graph.add_node(tokens=[3])
    for parent, label, child in [
        (root, "L", graph.add_node(tokens=[0])),
        (root, "H", eating),
        (eating, "P", graph.add_node(tokens=[1])),
        (eating, "A", graph.add_node()),
        (root, "U", graph.add_node(tokens=[2])),
        (root, "H", giving),
        (giving, "A", ann),
        (giving, "P", graph.add_node(tokens=[4, 7])),
        (giving, "A", plan),
        (plan, "A", graph.add_node(tokens=[5])),
        (plan, "P", graph.add_node(tokens=[6])),
    ]:
        graph.add_edge(parent, child, label)
    graph.add_edge(eating, ann, "A", remote=True)
    return graph


def dm(*edges: tuple[int, str, int]) -> Graph:
    graph = Graph(["Ann", "ate", "soup", "with", "a", "spoon"], framework="dm", id="soup")
    nodes = [graph.add_node(tokens=[index], top=index == 1) for index in range(6)]
    for source, label, target in [(1, "ARG1", 0), (1, "ARG2", 2), (4, "BV", 5), *edges]:
        graph.add_edge(nodes[source], nodes[target], label)
    return graph


if __name__ == "__main__":
    graphparse.draw(ucca(), IMAGES / "ucca.svg")
    predicted, gold = (dm((3, "ARG2", 5), (3, "ARG1", head)) for head in (2, 1))
    graphparse.draw(predicted, IMAGES / "differences.svg", gold=gold)
