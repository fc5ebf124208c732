"""No picture has overlaps, by its own geometry."""

from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphparse import Graph, GraphparseError, Token
from graphparse.drawing import to_dot, to_svg, to_text
from graphparse.drawing.differences import compare
from graphparse.drawing.layout import lay_out
from graphparse.drawing.panel import Panel
from graphparse.drawing.picture import WORD_SIZE

FORMS = ["a", ",", "I", "house", "internationalisation", "WWW", "שלום", "漢字"]
LABELS = ["A", "C", "LA", "det", "ARG1", "nsubj:pass", "advcl:in_order_to"]


def touch(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def crosses(line, box, inset=0.2):
    for start, end in pairwise(line.points):
        enter, leave = 0, 1
        for a, b, low, high in zip(start, end, box[:2], box[2:], strict=True):
            if a != b:
                times = sorted(((low + inset - a) / (b - a), (high - inset - a) / (b - a)))
                enter, leave = max(enter, times[0]), min(leave, times[1])
            elif not low + inset < a < high - inset:
                leave = -1
        if enter < leave:
            return True
    return False


def overlaps(picture):
    """Texts that touch another text, a box's rim or a line not their own; lines through boxes."""
    texts = [(text, text.bounds) for text in picture.texts if text.label.text]
    boxes = [box.bounds for box in picture.boxes]
    found = [(a, b) for (a, first), (b, second) in combinations(texts, 2) if touch(first, second)]
    found += [pair for pair in combinations(boxes, 2) if touch(*pair)]
    for text, bounds in texts:
        if sum(crosses(line, bounds) for line in picture.lines) != text.on_line:
            found.append(text)
        for box in boxes:
            inside = box.left <= bounds.left and bounds.right <= box.right
            if touch(box, bounds) and not (inside and box.top <= bounds.top <= box.bottom):
                found.append((text, box))
    frames = (box for box in boxes if box.bottom - box.top > 10)  # Lines do run into dots.
    return found + [box for box in frames if any(crosses(line, box) for line in picture.lines)]


def random_graph(random, framework, forms):
    """Anything goes: cycles, loops, parallel edges, several tops, discontinuity."""
    graph = Graph(forms, framework=framework)
    for index in range(len(forms)):
        if random.random() < 0.9:
            label = random.choice(FORMS) if framework in ("amr", "eds") else None
            properties = {"frame": random.choice(FORMS)} if random.random() < 0.3 else {}
            graph.add_node(label, tokens=[index], properties=properties, top=random.random() < 0.1)
    for _ in range(random.randint(1, 3)):
        graph.add_node(after=random.randint(0, len(forms)) if framework == "eud" else None)
    loose = graph.nodes.copy()
    while framework == "ucca" and len(loose) > 1:
        start, unit = random.randrange(len(loose)), graph.add_node()
        for child in random.sample(loose[start : start + 4], min(2, len(loose) - start)):
            graph.add_edge(unit, child, random.choice("ACPHE"))
            loose.remove(child)
        loose.insert(start, unit)
    for _ in range(len(forms) // 4 + 1 if framework == "ucca" else len(forms) + 2):
        ends = random.choices(graph.nodes, k=2)
        graph.add_edge(*ends, random.choice(LABELS), remote=random.random() < 0.6)
    for token in graph.tokens:
        token.head, token.deprel = random.randint(0, len(forms)), random.choice(LABELS)
    return graph


FRAMEWORKS = [("eud", "arcs"), ("ucca", "tree"), ("eds", "node-link")]
RANDOMS = st.randoms(use_true_random=True)


@pytest.mark.parametrize(("framework", "shape"), FRAMEWORKS)
@given(random=RANDOMS, size=st.integers(1, 12) | st.sampled_from([3, 5, 8, 20, 60]))
def test_nothing_overlaps(framework, shape, random, size):
    graph = random_graph(random, framework, random.choices(FORMS, k=size))
    panel = Panel(graph)
    picture = lay_out([panel])
    assert panel.shape == shape
    assert overlaps(picture) == []
    assert sum(text.on_line for text in picture.texts) >= len(graph.edges)


@pytest.mark.parametrize("framework", ["eud", "ucca", "amr"])
@given(random=RANDOMS)
def test_comparisons_have_no_overlaps_and_mark_only_differences(framework, random):
    forms = random.choices(FORMS, k=4)
    gold, predicted = (random_graph(random, framework, forms) for _ in range(2))
    assert overlaps(lay_out(compare(gold, predicted))) == []
    copy = gold.copy()
    copy.edges.reverse()
    assert [panel.marked for panel in compare(gold, copy)] == [set(), set()]


@pytest.mark.parametrize("framework", ["eud", "ucca", "amr"])
@given(random=RANDOMS)
def test_text_and_dot_show_every_edge_once(framework, random):
    graph = random_graph(random, framework, random.choices(FORMS, k=6))
    for token in graph.tokens:
        token.head = None
    for edge in graph.edges:
        edge.labels = (*edge.labels, "§")
    assert to_text(graph).count("§") == to_dot(graph).count("§") == len(graph.edges)


def test_the_check_finds_overlaps():
    graph = Graph([Token("Go", 0, 2, head=0), Token("on", 3, 5, head=1, deprel="x")])
    picture = lay_out([Panel(graph)])
    assert not overlaps(picture)
    picture.lines[0].points.append((picture.texts[1].x, picture.texts[1].y))
    assert overlaps(picture)


@pytest.mark.parametrize("framework", ["dm", "ucca"])
@pytest.mark.parametrize(("forms", "direction"), [("a b c", 1), ("א ב ג", -1), ("ب ت ث", -1)])
def test_words_run_in_the_direction_of_their_script(framework, forms, direction):
    graph = Graph(forms.split(), framework=framework)
    graph.add_edge(graph.add_node(tokens=[0]), graph.add_node(tokens=[2]), "A")
    words = [text for text in lay_out([Panel(graph)]).texts if text.size == WORD_SIZE]
    assert [t.label.text for t in sorted(words, key=lambda t: direction * t.x)] == forms.split()


@pytest.mark.parametrize("framework", ["ucca", "amr"])
def test_deep_graphs_need_no_recursion(framework):
    graph = Graph(["deep"], framework=framework)
    node = graph.add_node(tokens=[0])
    for _ in range(1200):
        node = graph.add_edge(graph.add_node(), node, "E").source
    assert to_svg(graph).count(">E<") == 1200
    assert max(map(len, to_text(graph).splitlines())) < 120


def test_a_huge_graph_is_refused():
    with pytest.raises(GraphparseError, match="at most 20000"):
        to_svg(Graph(["a"] * 20_001))
