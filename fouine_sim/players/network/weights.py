"""The trained weights, which scripts/train_expert.py writes."""

from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent


def load(name: str) -> np.ndarray:
    """Rows of signed bytes, as the int64 words that a player takes for data."""
    return np.load(FOLDER / f"{name}.npy").reshape(-1).view(np.int64)
