"""Where campaigns are kept."""

from pathlib import Path

from platformdirs import user_data_path


def campaign_path(file: Path | None) -> Path:
    """The file that was named, or the usual one in the user's data folder."""
    return file or user_data_path("highfive", appauthor=False) / "campaign.highfive"
