"""Whether the heads of tokens form a basic tree."""


def heads_of(graph):
    return [token.head for token in graph.tokens]


def is_tree(heads):
    reached = [0]
    for head in reached:
        reached += [word for word, other in enumerate(heads, 1) if other == head]
    return heads.count(0) == 1 and len(reached) == len(heads) + 1
