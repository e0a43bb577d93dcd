"""One round of logistic boosting, for LogitBoost, SimpleLogistic and LMT.

Each row has a score for each class, and `softmax` turns those into probabilities. A round fits a regression to each
class's working response, and adds its predictions to the scores. Arrays have a line for each class.

After J. Friedman, T. Hastie and R. Tibshirani (2000), "Additive logistic regression: a statistical view of boosting".
"""

import numpy as np

from core.algorithms.classifiers.meta.iterative import class_totals
from core.compat.elementary import log
from core.support.arrays import Floats, Ints

LARGEST_RESPONSE = 3.0


def working_responses(probabilities: Floats, classes: Ints, largest: float = LARGEST_RESPONSE) -> tuple[Floats, Floats]:
    """The response z = (y − p)/(p(1 − p)), kept within ±`largest`, and its weight (y − p)/z. y is 1 or 0."""
    is_own = classes == np.arange(len(probabilities))[:, np.newaxis]
    with np.errstate(divide="ignore"):
        sizes = np.minimum(1 / np.where(is_own, probabilities, 1 - probabilities), largest)
    responses = np.where(is_own, sizes, -sizes)
    return responses, (is_own - probabilities) / responses + 0.0  # which turns -0 into 0


def score_steps(predictions: Floats) -> Floats:
    """What the regressions' predictions add to the scores. They are centred, so that a row's scores add up to 0."""
    count = len(predictions)
    return (predictions - class_totals(predictions) / count) * (count - 1) / count


def log_losses(probabilities: Floats, classes: Ints) -> Floats:
    """For each row, −ln of the probability of its own class."""
    with np.errstate(divide="ignore"):
        return np.asarray(-log(probabilities[classes, np.arange(len(classes))]))
