"""A whole campaign as one JSON file, and back."""

from highfive.store.export.importing import import_campaign
from highfive.store.export.writing import export_chunks

__all__ = ["export_chunks", "import_campaign"]
