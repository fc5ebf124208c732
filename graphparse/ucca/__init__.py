"""UCCA on the shared graph: units and scenes, passages and sentences, and approximations."""

from graphparse.ucca.units import (
    Scene,
    is_implicit,
    is_linkage,
    is_primary,
    is_punctuation,
    minimal_centres,
    primary_edge,
    scenes,
)

__all__ = [
    "Scene",
    "is_implicit",
    "is_linkage",
    "is_primary",
    "is_punctuation",
    "minimal_centres",
    "primary_edge",
    "scenes",
]
