"""The working of a prediction of SMOreg or GaussianProcesses."""

from core.algorithms.classifiers.functions import sums
from core.algorithms.classifiers.functions.scaling_working import coding_working
from core.algorithms.classifiers.functions.smo.machine_working import machine_working
from core.algorithms.classifiers.functions.smo.regression import KernelRegression
from core.algorithms.classifiers.functions.smo.scaling import Scaling
from core.documents.blocks import Document, Equation, Heading
from core.documents.maths import amount, figure
from core.explain.hooks import Query, prediction_working


@prediction_working.register
def regression_working(model: KernelRegression, query: Query, noun: str = "support vector") -> Document:
    table = model.coding.apply(query.row)
    document = [
        *coding_working(model.coding, query.row, model.scaling.tag),
        Heading("Term by term", 3),
        *machine_working(model.machine, model.coding.names, table, noun),
    ]
    if model.scaling is Scaling.NONE:
        return document
    slope, offset = model.class_scale
    formula = "output × range + least" if model.scaling is Scaling.NORMALIZE else "output × deviation + mean"
    numbers = f"{sums.signed(model.machine.outputs(table)[0], 8)} × {amount(slope)} + {sums.signed(offset)}"
    return [
        *document,
        Heading("Back to the scale of the class", 3),
        Equation("Prediction", formula, numbers, figure(query.distribution[0])),
    ]
