"""The array types that the parts pass around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]
Codes = NDArray[np.unsignedinteger[Any]]
