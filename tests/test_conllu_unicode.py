"""UD's validator takes only composed Unicode, and raw text need not be that."""

import unicodedata

from graphparse import Graph, dumps, loads


def test_new_sentences_are_written_composed():
    graph = Graph(["cafe\u0301", "\ufffd"], framework="ud")
    written = dumps(graph, "conllu")
    assert unicodedata.is_normalized("NFC", written)
    assert '# text_exact = "cafe\\u0301 \\ufffd"' in written
    assert [token.form for token in loads(written, "conllu")[0].tokens] == ["caf\xe9", "?"]
