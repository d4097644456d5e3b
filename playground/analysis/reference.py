"""What the exported script needs to give scikit-learn the same problem."""

import numpy as np


def penalty_argument(model: type, strength: float) -> dict[str, float]:
    """How to give scikit-learn a strength of nλ: as alpha from version 1.10, and before that as C = 1/alpha."""
    if "alpha" in model().get_params():
        return {"alpha": strength}
    return {"C": 1 / strength if strength else np.inf}
