"""Labels that borrow from the sentence."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphparse import GraphparseError, loads
from graphparse.transition_systems import Label
from graphparse.transition_systems.amr_gazetteer import Gazetteer
from graphparse.transition_systems.amr_numbers import number_in
from graphparse.transition_systems.eud_labels import spell

words = st.text("abAİß_", max_size=6)


@given(words, words, st.sampled_from(["", "_"]))
def test_a_rule_gives_back_the_value_it_was_made_from(value, form, prefix):
    assert Label.relate(value, form, prefix).fill([form]) == value


def test_a_rule_carries_over_to_another_word():
    assert Label.relate("want-01", "Wanted").fill(["jumped"]) == "jump-01"
    assert Label.relate("named Ada", "Ada", "named ").fill(["McKay"]) == "named McKay"
    assert Label.relate("go", "went") == Label("go")


@pytest.mark.parametrize(
    ("form", "label"),
    [("Над", "obl:над:gen"), ("25", "obl:gen"), ("a:b", "obl:gen"), ("_", "obl:gen")],
)
def test_only_a_word_of_letters_lexicalises_a_ud_label(form, label):
    assert spell(Label("obl:", 1, suffix=":gen", points=True), [form], 1) == label


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1,054", "1054"),
        ("0.50", "0.50"),
        ("25th", "25"),
        ("zero", "0"),
        ("Sept.", "9"),
        ("three thousand two hundred and six", "3206"),
        ("a million", "1000000"),
        ("many", None),
        ("-", None),
    ],
)
def test_numbers(text, number):
    assert number_in(text.split()) == number


def test_a_gazetteer_generalises_over_digits_and_a_file_overrides_training(tmp_path):
    graphs = loads(
        """(g / gene :wiki "ABC1_(gene)" :name (n / name :op1 "ABC1"))

        (e / enzyme :wiki "Kinase" :name (n / name :op1 "XK2"))""",
        "penman",
    )
    learnt = Gazetteer.collect("train", graphs)
    assert learnt.describe("abc1", "protein") == ("gene", "ABC1_(gene)")
    assert learnt.describe("ABC72", "protein") == ("gene", "ABC72_(gene)")
    assert learnt.describe("XK3", "protein") == ("enzyme", "")
    assert learnt.describe("Ada", "person") == ("person", "")

    path = tmp_path / "names.tsv"
    path.write_bytes("\ufeff# name, type, wiki\r\n\r\nXK2\tCell line\t-\r\n".encode())
    assert Gazetteer.collect(["train", str(path)], graphs).describe("XK2", "gene") == (
        "cell-line",
        "-",
    )
    path.write_text("XK2 enzyme\n")
    with pytest.raises(GraphparseError, match=r"names\.tsv:1: expected a name"):
        Gazetteer.collect(str(path), graphs)
