"""What a parser's graph must satisfy in each framework, by our rules and by reference tools."""

from xml.etree import ElementTree

import networkx
import penman
from delphin.codecs import eds as native_eds
from penman.models.amr import model as amr_model
from ucca import convert as ucca_convert

import graphparse
from graphparse import ucca


def check_ucca(graph):
    [root] = graph.tops
    assert len(root.descendants()) == len(graph.nodes)
    assert sum(map(ucca.is_primary, graph.edges)) == len(graph.nodes) - 1
    assert sorted(i for node in graph.nodes for i in node.tokens) == list(range(len(graph.tokens)))
    assert networkx.is_directed_acyclic_graph(graph.to_networkx())
    passage = ucca_convert.from_standard(
        ElementTree.fromstring(graphparse.dumps(graph, "ucca-xml").encode())
    )
    assert len(passage.layer("1").all) == len(graph.nodes)


def check_eud(graph):
    assert {node for top in graph.tops for node in top.descendants()} == set(graph.nodes)
    assert [token.head for token in graph.tokens].count(0) == 1


def check_dm(graph):
    assert len({(edge.source, edge.target) for edge in graph.edges}) == len(graph.edges)


def check_eds(graph):
    assert len(graph.tops) == 1
    assert all(0 <= a <= b <= len(graph.text) for node in graph.nodes for a, b in node.anchors)
    [theirs] = native_eds.loads(graphparse.dumps(graph, "eds"))
    assert (len(theirs.nodes), len(theirs.edges)) == (len(graph.nodes), len(graph.edges))


def check_amr(graph):
    assert len(graph.tops) == 1
    assert networkx.is_weakly_connected(graph.to_networkx())
    theirs = penman.decode(graphparse.dumps(graph, "penman"), model=amr_model)
    assert len(theirs.instances()) == sum("constant" not in n.properties for n in graph.nodes)


CHECKS = {"ucca": check_ucca, "eud": check_eud, "dm": check_dm, "eds": check_eds, "amr": check_amr}
