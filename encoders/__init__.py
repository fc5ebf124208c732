"""Words to vectors."""

from graphparse.encoders.base import Encoder, encoder_class, encoders

__all__ = ["Encoder", "encoder_class", "encoders"]
