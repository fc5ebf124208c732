"""Tokens and sentences by rule, in the manner of English UD and the Penn Treebank."""

import regex

from graphparse.graph import Graph, MultiwordToken, Token

# These stand before a name or a number, so their period never ends a sentence.
_LEADING = (
    "Mr|Mrs|Ms|Dr|Prof|Rev|Gen|Gov|Sen|Rep|Lt|Col|Sgt|Capt|Messrs|Mt|St|Ft|vs|cf|viz|approx"
    "|[Ff]igs?|[Vv]ol|Eqs?|pp"
)
_TRAILING = (
    "etc|Inc|Corp|Co|Ltd|Bros|Jr|Sr|Ph\\.D|Ave|Blvd|Rd|Dept|Calif|Fla|Conn"
    "|Jan|Feb|Apr|Aug|Sept?|Oct|Nov|Dec|(?<=et )al"
)
_LETTER = r"[\w\p{N}\u00ad]"  # `regex` counts combining marks and joiners in \w.
_CLITIC = rf"(?i:n['’]t|['’](?:s|m|d|ll|re|ve))(?!{_LETTER})"
_CONTRACTION = regex.compile(
    rf"(?i)^(?:(can)(not)|(gon|wan)(na)|(got)(ta))$|^(.+?)({_CLITIC})({_CLITIC})?$"
)
_ONE_WORD_CONTRACTIONS = frozenset(["cannot", "gonna", "wanna", "gotta"])
_NO_END = regex.compile(rf"(?:{_LEADING}|e\.g|i\.e|No|\p{{L}}|(?:\p{{Lu}}\.)+\p{{Lu}})\.")
_STOP = regex.compile(r"[\p{Sentence_Terminal}…]+")
_CLOSER = regex.compile(r"""[\p{Pe}\p{Pf}"'“]+|</.+>""")


def _token_pattern(split_hyphens: bool) -> regex.Pattern[str]:
    # Every repeat that can fail later is bounded, which keeps the search linear.
    joiners = "'’" if split_hyphens else r"'’\-‐‑"
    piece = rf"{_LETTER}++(?:(?<=\d)[.,:/]\d{_LETTER}*+)*+"
    alternatives = [
        r"[A-Za-z]++(?=[ ,])",  # Most words, before anything dearer is tried.
        r"</?[A-Za-z][\w:.-]{0,40}/?>",
        r"""(?i:(?:https?|ftp)://|www\.|mailto:)[^\s<>"“”]*[^\s<>"“”.,;:!?'’)\]]""",
        r"\w[\w.+-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63})++",
        r"(?:\w[\w-]{0,62}\.){1,4}(?:com|org|net|edu|gov)\b(?:/[\w/-]*)?",
        # A period that ends the sentence is a token of its own.
        rf"(?:(?:{_LEADING}|{_TRAILING}|(?!I)\p{{Lu}})\.|No\.(?= ?\d))(?![.\w]|\s*+$)",
        rf"(?:{_LEADING})\.(?=\w)",
        r"\p{L}(?:\.\p{L}){1,8}(?!\w)(?:\.(?!\s*+$))?",
        r"\p{Lu}{1,3}&\p{Lu}{1,3}\b",
        r"[\p{Han}\p{Hiragana}]\p{M}*+",  # With no spaces to go by, a character is a token.
        rf"{piece}(?:(?:[{joiners}]|(?<=\p{{Hebrew}})[\"״׳](?=\p{{Hebrew}})){piece})*+",
        rf"(?<![\w.])\.\d++|['’]\d0s\b|{_CLITIC}",
        r"[:;]-?[()DP](?!\w)|[.!?]++|-++|\*++|=++|``|''",
        r"(?=\S)\X(?<=\S)|\S",
    ]
    return regex.compile("|".join(alternatives).replace(r"\s*+$", r"[\s\p{Pe}\p{Pf}\"']{0,9}$"))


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
        tokens = graph.tokens
        for match in self._pattern.finditer(text):
            form = match[0]
            start, end = match.span()
            contracted = "'" in form or "’" in form or form.lower() in _ONE_WORD_CONTRACTIONS
            if contracted and (parts := _CONTRACTION.match(form)):
                first = len(tokens)
                for word in filter(None, parts.groups()):
                    tokens.append(Token(word, start, start + len(word)))
                    start += len(word)
                graph.multiword_tokens.append(MultiwordToken(form, first, len(tokens) - 1))
            else:
                tokens.append(Token(form, start, end))
        return graph

    def sentence_ends(self, paragraph: str) -> list[int]:
        """The offsets at which one sentence ends and another follows."""
        ends, stopped, previous_end = [], False, 0
        for match in self._pattern.finditer(paragraph):
            form, touches = match[0], match.start() == previous_end
            if not (stopped and touches and _CLOSER.fullmatch(form)):
                # Only the wide stops of Chinese and Japanese need no space after them.
                apart = not touches or paragraph[previous_end - 1] >= "\u3000"
                if stopped and apart and not form[0].islower() and form[0] not in ",;:.!?)]»":
                    ends.append(previous_end)
                abbreviation = form[-1] == "." and not _NO_END.fullmatch(form)
                follows = paragraph[match.end() : match.end() + 2].lstrip()
                stopped = bool(_STOP.fullmatch(form)) or (abbreviation and follows[:1].isupper())
            previous_end = match.end()
        return ends
