"""What a framework's network can read and predict, as found in the training data."""

from pydantic import BaseModel

from graphparse.transition_systems import Label


class Inventory(BaseModel, extra="forbid"):
    """The vocabularies that give a `Scorer` its shape."""

    labels: list[Label]
    """The labels of all actions, most frequent first."""
    action_labels: dict[int, list[int]]
    """For each labelled action, the numbers of the labels that it may take."""
    tags: dict[str, list[Label]]
    """For each tag that is predicted, its labels."""
    inputs: dict[str, list[str]]
    """For each token column that is read as input, its values."""
    forms: list[str]
    """The lower-cased words whose labels the lexicon remembers."""
    value_counts: list[int]
    """How many values of each small feature are told apart; larger ones share the last."""
    lookahead: bool = False
    """Whether links between words are predicted too, for states to read."""
