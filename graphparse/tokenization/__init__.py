"""Splitting text into sentences and tokens that keep their character offsets."""

from graphparse.tokenization.tokenizer import Tokenizer

__all__ = ["Tokenizer"]
