"""Logistic regression, support vector machines and neural networks, and their parts."""

from core.scheme.packages import Entry

_WEKA, _OURS = "weka.classifiers.functions", "core.classifiers.functions"

ENTRIES = (
    Entry(f"{_WEKA}.Logistic", f"{_OURS}.logistic:Logistic", ("logistic regression",)),
    Entry(
        f"{_WEKA}.MultilayerPerceptron",
        f"{_OURS}.perceptron:MultilayerPerceptron",
        ("MLP", "neural network", "backpropagation"),
    ),
    Entry(f"{_WEKA}.SMO", f"{_OURS}.smo:SMO", ("SVM", "support vector machine")),
    Entry(f"{_WEKA}.supportVector.PolyKernel", f"{_OURS}.smo.kernels:PolyKernel", ("linear", "polynomial")),
    Entry(f"{_WEKA}.supportVector.RBFKernel", f"{_OURS}.smo.kernels:RBFKernel", ("Gaussian", "radial basis function")),
)
