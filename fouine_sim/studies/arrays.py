"""What the arrays of a study hold."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Contracts: TypeAlias = NDArray[np.void]  # the engine's records, by sitting and deal
