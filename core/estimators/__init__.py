"""Pukeko's schemes as scikit-learn estimators. Each takes a scheme's line, and any of its options by Weka's name:

Classifier("J48", confidenceFactor=0.1).fit(X, y)
"""

from core.support.errors import needing

with needing("sklearn"):
    from core.estimators.checks import expected_failed_checks
    from core.estimators.clusterer import Clusterer
    from core.estimators.filters import Sampler, Transformer
    from core.estimators.predictors import Classifier, Regressor

__all__ = ["Classifier", "Clusterer", "Regressor", "Sampler", "Transformer", "expected_failed_checks"]
