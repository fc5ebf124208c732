"""One small file in each format, and the reference readers."""

import sys
from pathlib import Path

import pytest

from graphparse import loads


def conllu(text):
    """CoNLL-U from rows whose columns are separated by single spaces."""
    lines = [line.strip(" ") for line in text.strip("\n ").split("\n")]
    return "\n".join(s if s.startswith("#") else s.replace(" ", "\t") for s in lines) + "\n\n"


EUD = conllu("""
    # newdoc id = d1
    # sent_id = s1
    # text = Ann didn't sing, Bo too
    1 Ann Ann PROPN NNP Number=Sing 4 nsubj 4:nsubj _
    2-3 didn't _ _ _ _ _ _ _ _
    2 did do AUX VBD _ 4 aux 4:aux _
    3 n't not PART RB _ 4 advmod 4:advmod _
    4 sing sing VERB VB _ 0 root 0:root SpaceAfter=No
    5 , , PUNCT , _ 6 punct 6.1:punct _
    6 Bo Bo PROPN NNP _ 4 conj 6.1:nsubj _
    6.1 sing sing VERB VB _ _ _ 4:conj:and CopyOf=4
    7 too too ADV RB _ 6 orphan 4:dep|6.1:advmod _
""")
UD = conllu("""
    # sent_id = s2
    # text = Viens au lit
    1 Viens venir VERB _ _ 0 root _ _
    2-3 au _ _ _ _ _ _ _ _
    2 à à ADP _ _ 4 case _ _
    3 le le DET _ _ 4 det _ _
    4 lit lit NOUN _ _ 1 obl _ _
""")
UCCA = """<root annotationID="0" passageID="007">
  <attributes userID="3"/>
  <layer layerID="0">
    <attributes/>
    <extra doc="[[]]"/>
    <node ID="0.1" type="Word">
      <attributes paragraph="1" paragraph_position="1" text="José"/>
      <extra orig_paragraph="4"/>
    </node>
    <node ID="0.2" type="Word">
      <attributes paragraph="1" paragraph_position="2" text="gave"/>
    </node>
    <node ID="0.3" type="Word">
      <attributes paragraph="1" paragraph_position="3" text="up"/>
    </node>
    <node ID="0.4" type="Word">
      <attributes paragraph="1" paragraph_position="4" text="trying"/>
    </node>
    <node ID="0.5" type="Punctuation">
      <attributes paragraph="1" paragraph_position="5" text="!"/>
    </node>
  </layer>
  <layer layerID="1">
    <attributes/>
    <node ID="1.1" type="FN">
      <attributes/>
      <edge toID="1.2" type="H"><attributes/></edge>
      <edge toID="1.10" type="U"><attributes/></edge>
    </node>
    <node ID="1.2" type="FN">
      <attributes uncertain="True"/>
      <extra remarks="revise" tree_id="1"/>
      <edge toID="1.3" type="A"><attributes/></edge>
      <edge toID="1.4" type="P"><attributes/></edge>
      <edge toID="1.5" type="A"><attributes/></edge>
    </node>
    <node ID="1.3" type="FN">
      <attributes/>
      <edge toID="0.1" type="Terminal"><attributes/></edge>
    </node>
    <node ID="1.4" type="FN">
      <attributes/>
      <edge toID="0.2" type="Terminal"><attributes/></edge>
      <edge toID="0.3" type="Terminal"><attributes/></edge>
    </node>
    <node ID="1.5" type="FN">
      <attributes/>
      <edge toID="1.3" type="A"><attributes remote="True"/></edge>
      <edge toID="1.6" type="P"><attributes/></edge>
      <edge toID="1.7" type="A"><attributes/></edge>
    </node>
    <node ID="1.6" type="FN">
      <attributes/>
      <edge toID="0.4" type="Terminal"><attributes/></edge>
    </node>
    <node ID="1.7" type="FN">
      <attributes implicit="True"/>
    </node>
    <node ID="1.10" type="PNCT">
      <attributes/>
      <edge toID="0.5" type="Terminal"><attributes/></edge>
    </node>
  </layer>
</root>
"""
DM = "#SDP 2015\n#9\n" + conllu("""
    1 The the DT - + q:i-h-h _ _
    2 parts part NNS - - n:x BV ARG1
    3 fit fit VBP + + v:e-i _ _
    4 . . . - - _ _ _
""")
EDS = """#5|snt=Kim+left.
{e2:
 _1:proper_q<0:3>[BV x3]
 x3:named<0:3>("Kim"){x PERS 3}[]
 e2:_leave_v_1<4:8>[ARG1 x3]
}
"""
AMR = """# ::id a.1 ::date today
# ::snt Kim won't try to go
(t / try-01 :polarity -
      :ARG0 (p / person :name (n / name :op1 "Kim"))
      :ARG1 (g / go-02 :ARG0 p))
"""
PTB = "(ROOT (S (NP (NNP Kim) (-LRB- -LRB-)) (VP (VBD left))))\n"

FILES = {
    "eud": (EUD, "conllu"),
    "ud": (UD, "conllu"),
    "ucca": (UCCA, "ucca-xml"),
    "dm": (DM, "sdp"),
    "eds": (EDS, "eds"),
    "amr": (AMR, "penman"),
    "const": (PTB, "ptb"),
}


def sample(framework):
    (graph,) = loads(*FILES[framework])
    return graph


def accepts(text, format, framework):
    """Whether the format's own reader takes the text."""
    pytest.importorskip("ucca" if format == "ucca-xml" else "udtools")
    sys.path.append(str(Path(__file__).parents[1] / "experiments"))
    return pytest.importorskip("format_readers").accepts(text, format, framework)
