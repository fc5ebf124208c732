"""UCCA's standard XML: a passage or sentence a file, or several inside `<passages>`."""

from graphparse.converters.ucca_xml_reader import read
from graphparse.converters.ucca_xml_writer import write

__all__ = ["read", "write"]
