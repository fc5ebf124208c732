from ucca_samples import bracketed

from graphparse import ucca
from graphparse.ucca import rules

SAMPLE = (
    "[L#l After] [H#a [P lunch] [A*j] [A]] [U ,] "
    "[H#b [A#j [C [F the] [C cat]] [N and] [C Jo Ann]] [P left]] {LR:l LA:a LA:b}"
)


def test_scenes_list_remote_and_implicit_participants():
    found = [
        (scene.relation.words(), [" ".join(unit.words()) for unit in scene.participants])
        for scene in ucca.scenes(bracketed(SAMPLE))
    ]
    assert found == [(["lunch"], ["the cat and Jo Ann", ""]), (["left"], ["the cat and Jo Ann"])]


def test_a_coordination_has_a_minimal_centre_for_each_part():
    participant = ucca.scenes(bracketed(SAMPLE))[1].participants[0]
    centres = ucca.minimal_centres(participant)
    assert [unit.words() for unit in centres] == [["cat"], ["Jo", "Ann"]]
    assert ucca.minimal_centres(centres[0]) == centres[:1]


def test_kinds_of_unit():
    nodes = bracketed(SAMPLE).nodes
    assert [node.words() for node in nodes if ucca.is_punctuation(node)] == [[","]]
    assert [ucca.primary_edge(node).label for node in nodes if ucca.is_implicit(node)] == ["A"]
    assert [node for node in nodes if ucca.is_linkage(node)] == nodes[-1:]
    assert [node for node in nodes if not ucca.primary_edge(node)] == [nodes[0], nodes[-1]]


def test_an_empty_root_is_not_implicit():
    assert not ucca.is_implicit(bracketed("").tops[0])


def test_sibling_exclusions_hold_both_ways():
    table = rules.EXCLUDED_SIBLINGS
    assert all(first in table[second] for first in table for second in table[first])
