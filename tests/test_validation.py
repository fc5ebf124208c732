import json

import pytest
from typer.testing import CliRunner
from ucca_samples import bracketed

import graphparse
from graphparse import Graph, GraphparseError, validate
from graphparse.cli import build_app


def rules(graph, **options):
    return {problem.rule for problem in validate(graph, **options)}


@pytest.mark.parametrize(
    ("text", "broken"),
    [
        ("[L#l So] [H#h [A#j Jo] [P [F did] [C go]] [A [P eat] [A*j]]] [U .] {LR:l LA:h}", ""),
        ("[H [A Jo] [D fast]]", "missing-sibling"),
        ("[H [P ran] [S tall]]", "siblings"),
        ("[H [P ran] [P sat]]", "repeated-category"),
        ("[P ran]", "root-children"),
        ("[H [H ran] [H sat]]", "nesting"),
        ("[H [P [C [E [S big]] [C go]]]]", "nesting"),
        ("[H [U word] [P go]]", "punctuation"),
        ("[H [P go] [A !]]", "punctuation"),
        ("[H [P#p go] [X it]]", "category"),
        ("[H [F#f do] [P go]] [H [F*f] [P sit]]", "remote repeated-category"),
        ("[H#h [P go] [A [P sit] [A*h]]]", "cycle"),
        ("[H [P go] [A#a it] [A*a]]", "parallel-edges"),
        ("[H [P#p go]] [H [P*p]]", "only-remotes"),
        ("[H [P+UNA [C a] [C b]]]", "unanalysable"),
        ("[H#h go] {LA:h}", "linkage"),
        ("[H go] stray", "root-children"),
    ],
)
def test_ucca_rules(text, broken):
    assert rules(bracketed(text)) == set(broken.split())


def test_ucca_must_be_a_tree_over_all_tokens():
    graph = bracketed("[H [P go] [D now]]")
    graph.nodes[-1].tokens = (0,)
    graph.remove_edge(graph.edges[0])
    assert [str(problem) for problem in validate(graph)] == [
        "sentence #1: token 1 (go) is in 2 units instead of one [token-parent]",
        "sentence #1: token 2 (now) is in 0 units instead of one [token-parent]",
        "sentence #1: node #2 (go) has 0 primary parents, not 1 [primary-parent]",
    ]


def conllu(*words):
    rows = (
        f"{i}\tw\t_\tX\t_\t_\t" + "\t".join(w.split()) + "\t_\n" for i, w in enumerate(words, 1)
    )
    return "# sent_id = s\n" + "".join(rows) + "\n"


@pytest.mark.parametrize(
    ("words", "broken"),
    [
        (["0 root 0:root|2:obj", "1 acl 1:acl"], ""),
        (["0 root 0:root", "1 obj 3:obj", "1 obj 2:obj"], "unreachable"),
        (["0 root 2:obj", "1 obj 1:obj"], "top"),
        (["0 root 0:root|1:dep"], "self-loop"),
        (["0 root 0:root", "1 obj 1:root"], "root-relation"),
        (["0 root 0:obj"], "root-relation"),
        (["0 obj _"], "root-relation"),
        (["0 root _", "0 root _"], "root"),
        (["0 root _", "3 obj _", "2 obj _"], "cycle"),
        (["0 root _", "_ _ _"], "head"),
        (["_ _ _"], "unannotated"),
    ],
)
def test_ud_rules(words, broken):
    assert rules(graphparse.loads(conllu(*words), "conllu")) == set(broken.split())


def test_a_sentence_without_the_enhanced_graph_that_others_have():
    graphs = graphparse.loads(conllu("0 root 0:root") + conllu("0 root _"), "conllu")
    assert rules(graphs) == {"partly-enhanced"}
    assert rules(graphs, framework="eud") == {"top"}


def three_nodes(framework, edges, tops=(0,)):
    graph = Graph(["a", "b", "c"], framework=framework)
    nodes = [graph.add_node("x", tokens=[i], top=i in tops) for i in range(3)]
    for source, target, label in map(str.split, edges):
        graph.add_edge(nodes[int(source)], nodes[int(target)], label)
    return graph


@pytest.mark.parametrize(
    ("framework", "edges", "tops", "broken"),
    [
        ("dm", ["0 1 ARG1"], (), ""),
        ("dm", ["0 1 ARG1"], (0, 1), "top"),
        ("psd", ["0 1 ACT"], (0, 1), ""),
        ("psd", ["0 1 ACT", "1 0 PAT"], (0,), "cycle"),
        ("dm", ["0 1 ARG1", "0 1 ARG2"], (0,), "parallel-edges"),
        ("dm", ["0 1 _"], (0,), "edge-label"),
        ("eds", ["0 1 ARG1", "2 1 BV"], (0,), ""),
        ("eds", ["0 1 ARG1"], (0,), "disconnected"),
        ("eds", ["0 1 ARG1", "0 2 ARG1"], (0,), "repeated-role"),
        ("amr", ["0 1 op2", "1 0 compared-to", "2 1 prep-via"], (0,), ""),
        ("amr", ["0 1 ARG0", "0 2 ARG1"], (), "top"),
        ("amr", ["0 1 ARG0", "0 2 agent"], (0,), "role"),
        ("amr", ["0 1 op1", "0 2 op1"], (0,), "repeated-role"),
        ("amr", ["0 1 mod", "0 1 mod"], (0,), "repeated-edge disconnected"),
    ],
)
def test_semantic_rules(framework, edges, tops, broken):
    assert rules(three_nodes(framework, edges, tops)) == set(broken.split())


def test_rules_on_nodes():
    graph = three_nodes("amr", ["0 1 ARG0", "1 2 ARG1"])
    graph.nodes[0].label, graph.nodes[1].properties["constant"] = None, "string"
    assert rules(graph) == {"node-label", "constant"}
    graph.nodes[2].spans = ((4, 9),)
    assert rules(graph, framework="eds") == {"node-label", "anchor"}


def test_a_framework_without_rules_is_not_passed():
    with pytest.raises(GraphparseError, match="no rules for the framework 'drg'"):
        validate(three_nodes("drg", []))


def test_the_command_names_sentence_node_and_rule(tmp_path):
    path = tmp_path / "in.xml"
    graphparse.write(bracketed("[H [A Jo] [P ran]]", "good"), path)
    assert CliRunner().invoke(build_app(), ["validate", str(path)]).exit_code == 0
    graphparse.write(bracketed("[H [A Jo] [D fast]]", "bad"), path)
    result = CliRunner().invoke(build_app(), ["validate", str(path), "--json"])
    assert result.exit_code == 1
    assert json.loads(result.stdout) == {
        "sentence": "bad",
        "node": "node 1.2 (Jo fast)",
        "rule": "missing-sibling",
        "message": "has A but no P or S",
    }
