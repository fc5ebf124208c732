"""Splitting text into sentences and tokens that keep their character offsets."""

from graphparse.tokenization.origins import document_span
from graphparse.tokenization.tokenizer import Tokenizer

__all__ = ["Tokenizer", "document_span"]
