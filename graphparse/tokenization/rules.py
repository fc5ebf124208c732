"""Tokens and sentences by rule, in the manner of English UD and the Penn Treebank."""

from collections.abc import Callable, Iterator

import regex

from graphparse.graph import Graph, MultiwordToken, Span, Token

# These stand before a name or a number, so their period never ends a sentence.
_LEADING = (
    "Mr|Mrs|Ms|Dr|Prof|Rev|Gen|Gov|Sen|Rep|Lt|Col|Sgt|Capt|Messrs|Mt|St|Ft|vs|cf|viz|approx"
    "|[Ff]igs?|[Vv]ol|Eqs?|pp"
)
_TRAILING = (
    "etc|Inc|Corp|Co|Ltd|Bros|Jr|Sr|Ph\\.D|Ave|Blvd|Rd|Dept|Calif|Fla|Conn"
    "|Jan|Feb|Apr|Aug|Sept?|Oct|Nov|Dec|(?<=et )al"
)
# `regex` counts combining marks and joiners in \w.
_LETTER = r"[^\W\p{Han}\p{Hiragana}]"
_NOT_LAST = r"""(?![\s\p{Pe}\p{Pf}"']{0,9}$)"""
_CLITIC = rf"(?i:n['’]t|['’](?:s|m|d|ll|re|ve))(?!{_LETTER})"
_CONTRACTION = regex.compile(
    rf"(?i)^(?:(can)(not)|(gon|wan)(na)|(got)(ta))$|^(.+?)({_CLITIC})({_CLITIC})?$"
)
_ONE_WORD_CONTRACTIONS = frozenset(["cannot", "gonna", "wanna", "gotta"])
_NO_END = regex.compile(rf"(?:{_LEADING}|e\.g|i\.e)\.")
# After "Inc." or "U.S." a capital proves little, but these words are seldom part of a name.
_OPENER = regex.compile(
    r"""\s++["“(]?(?:The|Th(?:is|at|ese|ey|ere|en)|An?|I[tnf]?|[HW]e|She|You|But|And|However"""
    r"|Wh(?:at|en|y)|How|For|So|My|Our|His|Her|Its|Their|Please|Mrs?\.)[ ,'’]"
)
_STOP = regex.compile(r"[\p{Sentence_Terminal}…]+")
_ITEM = regex.compile(r"\s*+\d{1,3}\.")  # The number of an item in a list.
_URL = r"""(?i:(?:https?|ftp)://|www\.|mailto:)[^\s\x1c-\x1f<>"“”]*[^\s\x1c-\x1f<>"“”.,;:!?'’)\]]"""
_EMAIL = r"\w[\w.+-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63})++"
# Each with a quick test that rules it out for most texts.
_SETTLED: list[tuple[Callable[[str], bool], regex.Pattern[str]]] = [
    (lambda text: ":" in text or "ww." in text, regex.compile(_URL)),
    (lambda text: "@" in text, regex.compile(_EMAIL)),
    (lambda text: not text.isascii(), regex.compile(r"[\p{ExtPict}\p{EMod}\p{RI}]++")),
]
_CLOSER = regex.compile(r"""[\p{Pe}\p{Pf}"'“]+|</.+>""")


def _token_pattern(split_hyphens: bool) -> regex.Pattern[str]:
    # Every repeat that can fail later is bounded, which keeps the search linear.
    joiners = r"'’\u00ad" if split_hyphens else r"'’\u00ad\-‐‑"
    piece = rf"{_LETTER}++(?:(?<=\d)[.,:/]\d{_LETTER}*+)*+"
    alternatives = [
        r"[A-Za-z]++(?=[ ,])",  # Most words, before anything dearer is tried.
        r"</?[A-Za-z][\w:.-]{0,40}/?>",
        _URL,
        _EMAIL,
        r"(?:\w[\w-]{0,62}\.){1,4}(?:com|org|net|edu|gov)\b(?:/[\w/-]*)?",
        # A period that ends the sentence is a token of its own.
        rf"(?:(?:{_LEADING}|{_TRAILING}|(?!I)\p{{Lu}})\.|No\.(?= ?\d))(?![.\w]){_NOT_LAST}",
        rf"(?:{_LEADING})\.(?=\w)",
        rf"\p{{L}}(?:\.\p{{L}}){{1,8}}(?!\w)(?:\.{_NOT_LAST})?",
        r"\p{Lu}{1,3}&\p{Lu}{1,3}\b",
        r"[\p{Han}\p{Hiragana}]\p{M}*+",  # With no spaces to go by, a character is a token.
        rf"{piece}(?:(?:[{joiners}]|(?<=\p{{Hebrew}})[\"״׳](?=\p{{Hebrew}})){piece})*+",
        rf"(?<![\w.])\.\d++|['’]\d0s\b|{_CLITIC}",
        r"[:;]-?[()DP](?!\w)|[.!?]++|-++|\*++|=++|``|''",
        r"\p{Regional_Indicator}{1,2}",  # \X would count back through a row of flags.
        r"(?=[^\s\x1c-\x1f])(?:(?!\p{GCB=Prepend})\X|.)",  # All else that Python calls no space.
    ]
    return regex.compile("|".join(alternatives))


def add_multiword_token(graph: Graph, form: str, start: int, words: list[str]) -> None:
    """Append the words of `form`. Unless they spell it, each of them spans all of it."""
    first, spelt, end = len(graph.tokens), "".join(words) == form, start + len(form)
    for word in words:
        graph.tokens.append(Token(word, start, start + len(word) if spelt else end))
        start += len(word) * spelt
    if len(words) > 1:
        graph.multiword_tokens.append(MultiwordToken(form, first, len(graph.tokens) - 1))


def settled_spans(text: str) -> Iterator[Span]:
    """The URLs, e-mail addresses and emoji: a treebank has too few to teach better than rules."""
    for may_match, pattern in _SETTLED:
        if may_match(text):
            yield from (match.span() for match in pattern.finditer(text))


class Rules:
    """The tokeniser that needs no training."""

    def __init__(self, split_hyphens: bool) -> None:
        self.split_hyphens = split_hyphens
        self._pattern = _token_pattern(split_hyphens)

    def tokenize(self, texts: list[str]) -> list[Graph]:
        """A graph with tokens for each text."""
        return [self._graph(text) for text in texts]

    def _graph(self, text: str) -> Graph:
        graph = Graph(text=text)
        tokens, end = graph.tokens, 0
        for form in self._pattern.findall(text):  # Quicker than making match objects.
            start = text.find(form, end)
            end = start + len(form)
            contracted = "'" in form or "’" in form or form.lower() in _ONE_WORD_CONTRACTIONS
            if contracted and (parts := _CONTRACTION.match(form)):
                add_multiword_token(graph, form, start, list(filter(None, parts.groups())))
            else:
                tokens.append(Token(form, start, end))
        return graph

    def token_ends(self, text: str) -> list[int]:
        """The offsets at which tokens end, with contractions left whole."""
        return [match.end() for match in self._pattern.finditer(text)]

    def sentence_ends(self, paragraphs: list[str]) -> list[list[int]]:
        """For each paragraph, the offsets at which one sentence ends and another follows."""
        return [self._sentence_ends(paragraph) for paragraph in paragraphs]

    def _sentence_ends(self, paragraph: str) -> list[int]:
        ends: list[int] = []
        stopped, previous_end = False, 0
        for match in self._pattern.finditer(paragraph):
            form, touches = match[0], match.start() == previous_end
            is_plain_word = not stopped and form.isalnum()
            if not is_plain_word and not (stopped and touches and _CLOSER.fullmatch(form)):
                # Only the wide stops of Chinese and Japanese need no space after them.
                apart = not touches or paragraph[previous_end - 1] >= "\u3000"
                opens = not form[0].islower() and form[0] not in ",;:.!?)]»"
                if (
                    stopped
                    and apart
                    and opens
                    and not _ITEM.fullmatch(paragraph, sum(ends[-1:]), previous_end)
                ):
                    ends.append(previous_end)
                stopped = bool(_STOP.fullmatch(form)) or (
                    form[-1] == "."
                    and not _NO_END.fullmatch(form)
                    and bool(_OPENER.match(paragraph, match.end()))
                )
            previous_end = match.end()
        return ends
