"""The corpora on offer: where each comes from, its licence and whom to credit."""

from dataclasses import dataclass

Sizes = tuple[int, int, int]
"""How many files go to train, dev and test."""


@dataclass(frozen=True)
class Treebank:
    """A UD treebank, and the commit that the documented experiments used."""

    repository: str
    commit: str
    licence: str


@dataclass(frozen=True)
class Files:
    """The XML files directly in a `folder` of a repository at a `commit`."""

    commit: str
    folder: str
    sizes: Sizes


@dataclass(frozen=True)
class UccaCorpus:
    """A UCCA corpus. Without published `sentences`, its passages are cut on arrival.

    Files go to the splits in numeric order, or else where the documents of `treebank` are.
    """

    repository: str
    passages: Files
    sentences: Files | None
    credit: str
    treebank: str | None = None
    licence: str = "CC BY-SA 3.0"


TREEBANKS = {
    "en_ewt": Treebank("UD_English-EWT", "15d613d8447b", "CC BY-SA 4.0"),
    "et_ewt": Treebank("UD_Estonian-EWT", "65073f8f8182", "CC BY-NC-SA 4.0"),
    "fi_tdt": Treebank("UD_Finnish-TDT", "5e3a88a671ea", "CC BY-SA 4.0"),
    "fr_sequoia": Treebank("UD_French-Sequoia", "f5b049600c89", "LGPL-LR"),
    "he_htb": Treebank("UD_Hebrew-HTB", "a6d496c877d0", "CC BY-NC-SA 4.0"),
    "hu_szeged": Treebank("UD_Hungarian-Szeged", "8f08ba648e6f", "CC BY-NC-SA 3.0"),
    "it_isdt": Treebank("UD_Italian-ISDT", "689c1bf3c7d1", "CC BY-NC-SA 3.0"),
    "lt_alksnis": Treebank("UD_Lithuanian-ALKSNIS", "46ffdba3396a", "CC BY-SA 4.0"),
    "nl_alpino": Treebank("UD_Dutch-Alpino", "95e374a608d1", "CC BY-SA 4.0"),
    "nl_lassysmall": Treebank("UD_Dutch-LassySmall", "7880e0bc4c81", "CC BY-SA 4.0"),
    "pl_lfg": Treebank("UD_Polish-LFG", "7e859fe7edce", "GNU GPL 3.0"),
    "sk_snk": Treebank("UD_Slovak-SNK", "d1ab58f82750", "CC BY-SA 4.0"),
    "sv_talbanken": Treebank("UD_Swedish-Talbanken", "30067217d275", "CC BY-SA 4.0"),
    "ta_ttb": Treebank("UD_Tamil-TTB", "afe55e0c8ee0", "CC BY-NC-SA 3.0"),
}

_UCCA = "UniversalConceptualCognitiveAnnotation/UCCA_"
_VERNE = "text by Jules Verne and his translators"

UCCA_CORPORA = {
    "en-wiki": UccaCorpus(
        "huji-nlp/ucca-corpora",
        Files("9f6721074b52", "wiki/xml/", (300, 34, 33)),
        None,
        "Abend and Rappoport, ACL 2013; text from the English Wikipedia",
    ),
    "en-20k": UccaCorpus(
        _UCCA + "English-20K",
        Files("adbb216fd6d1", "xml/", (0, 0, 154)),
        Files("52fc9f486ad5", "", (0, 0, 492)),
        f"Sulem, Abend and Rappoport, S2MT 2015; {_VERNE}",
    ),
    "fr-20k": UccaCorpus(
        _UCCA + "French-20K",
        Files("62e901204286", "xml/", (7, 80, 67)),
        Files("7e4cf6273db6", "", (15, 238, 239)),
        "Sulem, Abend and Rappoport, S2MT 2015; text by Jules Verne",
    ),
    "de-20k": UccaCorpus(
        _UCCA + "German-20K",
        Files("8c4dd682d4d9", "xml/", (307, 30, 30)),
        Files("e5be7d7589ba", "", (5211, 651, 652)),
        f"Hershcovich, Aizenbud, Choshen, Sulem, Rappoport and Abend, SemEval 2019; {_VERNE}",
    ),
    "en-ewt": UccaCorpus(
        _UCCA + "English-EWT",
        Files("7e95a3fa3902", "xml/", (347, 192, 184)),
        Files("9b7211cebf58", "", (2724, 554, 535)),
        "Hershcovich, Abend and Rappoport, NAACL 2019; text from the English Web Treebank",
        treebank="en_ewt",
    ),
}
