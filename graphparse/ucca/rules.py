"""Which UCCA categories may stand beside and inside which, as the annotation guidelines say.

These are plain tables, shared by the validator and the decoder's mask. A unit *has* a category
when one of its outgoing edges, remote or not, carries it, and *is* the categories of its
primary edge.
"""

Categories = frozenset[str]


def _set(categories: str) -> Categories:
    return frozenset(categories.split())


def _table(*rows: tuple[str, str]) -> dict[str, Categories]:
    """For each category on the left of a row, all those on the right of its rows."""
    table: dict[str, Categories] = {}
    for keys, values in rows:
        for key in keys.split():
            table[key] = table.get(key, frozenset()) | _set(values)
    return table


MAIN_RELATIONS = _set("P S")
LINKAGE = _set("LA LR")
CATEGORIES = _set("A C D E F G H L N P Q R S T U UNA UNC") | LINKAGE

ROOT_CHILDREN = _set("H L F U")
"""All that the root may have."""

NEEDS_SIBLING = _table(("A T", "P S"), ("E Q N", "C"), ("L", "H"))
"""A unit that has the key has at least one of the values too."""

_CLASHES = (
    ("H L", "A P S D T C E Q N"),
    ("P", "S"),
    ("P S A T G", "C E Q N"),
    ("N", "D E Q"),
)
EXCLUDED_SIBLINGS = _table(*_CLASHES, *((right, left) for left, right in _CLASHES))
"""A unit that has the key has none of the values. The table is symmetric."""

EXCLUDED_CHILDREN = _table(("F P S D T L Q N", "A D G H L P S T"), ("H G", "H L"), ("G", "G"))
"""A unit that is the key has none of the values."""

EXCLUDED_DESCENDANTS = _table(("P S", "A D G H L P S T"))
"""Nothing at any depth under a unit that is the key has one of the values."""

AT_MOST_ONE_OUTGOING = _set("P S LR")
AT_MOST_ONE_INCOMING = _set("F N U LR")
NEVER_REMOTE = _set("F")
