"""Where saves and seat tokens are kept."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return Path(os.environ.get("KOLODA_DATA_DIR") or platformdirs.user_data_dir("koloda", False))
