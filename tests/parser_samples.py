"""Two made-up sentences in each framework, for a parser to learn by heart."""

import itertools
from pathlib import Path

from graphparse import Graph, loads, read

_SDP = """#SDP 2015
#1
1 Cats cat NNS - - n:x ARG1 ARG1
2 want want VBP + + v:e-i-h _ _
3 to to TO - - _ _ _
4 sleep sleep VB - + v:e-i ARG2 _

#2
1 Ada Ada NNP - - named:x-c ARG1
2 left leave VBD + + v:e-i _
3 . . . - - _ _
""".replace(" ", "\t").replace("#SDP\t", "#SDP ")

_EDS = """#1|snt=Old+cats+walked.
{e1:
 _1:udef_q<0:8>[BV x2]
 e3:_old_a_1<0:3>[ARG1 x2]
 x2:_cat_n_1<4:8>[]
 e1:_walk_v_1<9:15>[ARG1 x2]
}

#2|snt=Ada+Lee+rewrote+it
{e1:
 _1:proper_q<0:7>[BV x2]
 e4:compound<0:7>[ARG1 x2, ARG2 x3]
 x3:named<0:3>("Ada")[]
 x2:named<4:7>("Lee")[]
 e5:_re-_a_again<8:10>[ARG1 e1]
 e1:_write_v_to<8:15>[ARG1 x2]
}
"""

_AMR = """# ::id 1
# ::snt Ada B-Lee did not want to sell two hundred boats.
(w / want-01 :polarity - :ARG0 (p / person :wiki - :name (n / name :op1 "Ada" :op2 "B-Lee"))
   :ARG1 (s / sell-01 :ARG0 p :ARG1 (b / boat :quant 200)))

# ::id 2
# ::snt Teachers and cats slept in May
(s / sleep-01 :ARG0 (a / and :op1 (p / person :ARG0-of (t / teach-01)) :op2 (c / cat))
   :time (d / date-entity :month 5))
"""


def _ucca():
    first = Graph(["Ada", "gave", "it", "up", "and", "left", "."], framework="ucca", id="1")
    root, giving, leaving = first.add_node(top=True), first.add_node(), first.add_node()
    ada = first.add_node(tokens=[0])
    first.add_edge(giving, ada, "A")
    first.add_edge(leaving, ada, "A", remote=True)
    first.add_edge(root, giving, "H")
    first.add_edge(root, leaving, "H")
    leaves = [(giving, [1, 3], "P"), (giving, [2], "A"), (root, [4], "L"), (leaving, [5], "P")]
    for parent, tokens, category in [*leaves, (root, [6], "U")]:
        first.add_edge(parent, first.add_node(tokens=tokens), category)

    second = Graph(["Run", "!"], framework="ucca", id="2")
    root, scene = second.add_node(top=True), second.add_node()
    second.add_edge(root, scene, "H")
    for tokens, category in [([], "A"), ([0], "P"), ([1], "U")]:
        second.add_edge(scene, second.add_node(tokens=tokens), category)
    return [first, second]


def _eud():
    corpus = Path(__file__).parent.parent / "experiments/sample/tiny.conllu"
    return list(itertools.islice(read(corpus), 6, 8))


SAMPLES = {
    "ucca": _ucca,
    "eud": _eud,
    "dm": lambda: loads(_SDP, "sdp"),
    "eds": lambda: loads(_EDS, "eds"),
    "amr": lambda: loads(_AMR, "penman"),
}
