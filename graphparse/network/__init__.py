"""The one network, which scores actions, labels, pointers and tags from the encoder's vectors."""

from graphparse.network.inventory import Inventory
from graphparse.network.scorer import Scorer, Words

__all__ = ["Inventory", "Scorer", "Words"]
