"""UCCA on the shared graph: units and scenes, passages and sentences, and approximations."""

from graphparse.ucca.approximations import APPROXIMATIONS, approximate, from_approximation
from graphparse.ucca.passages import join, split
from graphparse.ucca.units import (
    Scene,
    is_implicit,
    is_linkage,
    is_primary,
    is_punctuation,
    minimal_centres,
    primary_edge,
    scenes,
    token_type,
)

__all__ = [
    "APPROXIMATIONS",
    "Scene",
    "approximate",
    "from_approximation",
    "is_implicit",
    "is_linkage",
    "is_primary",
    "is_punctuation",
    "join",
    "minimal_centres",
    "primary_edge",
    "scenes",
    "split",
    "token_type",
]
