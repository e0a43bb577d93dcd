"""SMO: support vector machines."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from core.algorithms.classifiers.functions.logistic import Logistic
from core.algorithms.classifiers.functions.smo import scaling
from core.algorithms.classifiers.functions.smo.kernels import Kernel, PolyKernel
from core.algorithms.classifiers.functions.smo.machine import Machine, trained
from core.algorithms.classifiers.functions.smo.model import ClassPair, SmoModel, output_table
from core.compat.arithmetic import total
from core.compat.random import JavaRandom
from core.dataset.folds import held_out, stratified
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, NOMINAL_OR_NUMBER, Capabilities, Problem, Remedy
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import integer, nested, real, switch
from core.support import progress
from core.support.errors import DataError

_MOST_CLASSES = 300


class SMO(Classifier):
    """A support vector machine: finds the boundary with the widest margin between two classes.

    Only the rows on or inside the margin, the support vectors, decide where it lies. The kernel decides whether it
    can bend. With more than two classes there is a machine for each pair, and they vote.

    Labels become 0/1 columns, missing values become means and modes, and every column is scaled to run from 0 to 1,
    so the weights are those of the scaled columns. The probabilities are just shares of the votes, unless
    buildCalibrationModels is on.
    """

    full_name = "weka.classifiers.functions.SMO"
    capabilities = Capabilities(attributes=NOMINAL_OR_NUMBER, classes=NOMINAL, needs_rows=True, splits_labels=True)

    checks_turned_off: bool = switch("-no-checks", inert=True, help="Pukeko always checks and prepares the data.")
    c: float = real(
        "-C", 1.0, above=0, common=True, help="The cost of a row inside the margin. More fits more closely."
    )
    tolerance_parameter: float = real("-L", 0.001, above=0, help="How near to the best machine is near enough.")
    epsilon: float = real("-P", 1e-12, above=0, help="A change smaller than this counts as none.")
    filter_type: scaling.Scaling = scaling.filter_type(
        "How the columns are scaled first. Without scaling, large values can make learning very slow."
    )
    build_calibration_models: bool = switch(
        "-M", common=True, help="Turn each machine's output into a probability, with the calibrator."
    )
    num_folds: int = integer("-V", -1, help="Calibrate on outputs held out in so many folds; -1 for the training ones.")
    random_seed: int = integer("-W", 1, help="Seeds the order of the rows, and the calibrator's folds.")
    kernel: Kernel = nested("-K", PolyKernel(), base=Kernel, common=True, help="How alike two rows are taken to be.")
    calibrator: Classifier = nested(
        "-calibrator", Logistic(), base=Classifier, help="Learns probabilities from a machine's output."
    )

    def conflict(self) -> str | None:
        if self.build_calibration_models and self.num_folds == 1:
            return "numFolds (-V) must be 2 or more, or -1 to calibrate on the training rows."
        return None

    def problems(self, data: Dataset) -> list[Problem]:
        if (found := super().problems(data)) or data.class_count <= _MOST_CLASSES:
            return found
        message = (
            f"SMO makes a machine for each pair of classes, and takes up to {_MOST_CLASSES} classes. "
            f"'{data.class_attribute.name}' has {data.class_count}. Pick another class."
        )
        others = (index for index, each in enumerate(data.attributes) if 1 < len(each.labels) <= _MOST_CLASSES)
        suitable = tuple(index for index in others if data.attributes[index].is_nominal)
        return [Problem(message, Remedy.PICK_CLASS if suitable else None, suitable)]

    def _learn(self, data: Dataset) -> Model:
        usable = data.take(np.flatnonzero((data.classes >= 0) & (data.weights != 0)))
        if not len(usable):
            raise DataError("SMO needs at least one row whose weight is above 0.")
        coding, table = self.filter_type.coded("SMO", usable)
        members = [np.flatnonzero(table.classes == code) for code in range(table.class_count)]
        label_pairs = list(combinations(range(table.class_count), 2))
        random = JavaRandom(self.random_seed)
        pairs = []
        for done, (first, second) in enumerate(label_pairs):
            with progress.stage(done / len(label_pairs), (done + 1) / len(label_pairs)):
                rows = random.shuffled(np.concatenate([members[first], members[second]]))
                pairs.append(self._class_pair(table.take(rows), first, second))
        tag = self.filter_type.tag
        return SmoModel(data.header(), coding, self.kernel, tuple(pairs), tag, self.build_calibration_models)

    def _class_pair(self, table: Dataset, first: int, second: int) -> ClassPair:
        if not len(table):
            return ClassPair(first, second, 0.0, None)
        machine = self._machine(table, second)
        calibration = self._calibration(table, machine, first, second) if self.build_calibration_models else None
        return ClassPair(first, second, float(total(table.weights)), machine, calibration)

    def _machine(self, table: Dataset, second: int) -> Machine:
        return trained(table, second, self.kernel, self.c, self.tolerance_parameter, self.epsilon)

    def _calibration(self, table: Dataset, machine: Machine, first: int, second: int) -> Model:
        if self.num_folds <= 0 or len(table) == 1:
            outputs = machine.outputs(table)
        else:
            folds = min(self.num_folds, len(table))
            random = JavaRandom(self.random_seed)
            parts = []
            table = table.take(stratified(table, random.shuffled(np.arange(len(table))), folds))
            for fold in range(folds):
                training, test = held_out(np.arange(len(table)), folds, fold)
                parts.append(self._machine(table.take(random.shuffled(training)), second).outputs(table.take(test)))
            outputs = np.concatenate(parts)
        labels = tuple(table.class_attribute.labels[code] for code in (first, second))
        examples = output_table(outputs, (table.classes == second).astype(np.float64), labels)
        return self.calibrator.fit(replace(examples, weights=table.weights))
