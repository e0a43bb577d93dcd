"""MultiClassClassifier: many classes, from a classifier that tells two apart."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from itertools import combinations
from typing import ClassVar

import numpy as np

from core.algorithms.classifiers.functions.logistic import Logistic
from core.algorithms.classifiers.functions.sgd import SGD
from core.algorithms.classifiers.meta.ensemble import built_members
from core.algorithms.classifiers.meta.multi_class.codes import exhaustive_code, random_code
from core.algorithms.classifiers.meta.multi_class.models import CodeModel, Pair, PairwiseModel, TwoClassModel
from core.algorithms.classifiers.meta.recoded_class import class_number, indicated, label_numbers
from core.algorithms.classifiers.meta.weighted_sample import as_learnt_by, data_seeded, inner_problems, unweighted
from core.algorithms.filters.unsupervised.instance.remove_with_values import RemoveWithValues
from core.compat.arithmetic import total
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Member, Model, prior
from core.scheme.options import integer, real, switch, word_choice, wrapped
from core.scheme.seeds import Seeded
from core.support.arrays import Floats, Mask

MOST_MEMBERS = 5_000

_Fit = Callable[[Dataset], Model]


class Method(Enum):
    AGAINST_ALL = "1-against-all"
    RANDOM_CODE = "Random correction code"
    EXHAUSTIVE_CODE = "Exhaustive correction code"
    PAIRWISE = "1-against-1"


class MultiClassClassifier(Classifier, Seeded):
    """Handles many classes with a classifier that tells two apart, by posing it several two-class problems.

    With 1-against-all, each member sets one class against the rest. With 1-against-1, there is a member for each pair
    of classes, and they vote. With a correction code, each member sets some of the classes against the others, so
    that the mistake of one member can be outvoted.

    If the data has only two classes, the classifier is used as it is.

    After T. G. Dietterich and G. Bakiri (1995), "Solving multiclass learning problems via error-correcting output
    codes".
    """

    full_name = "weka.classifiers.meta.MultiClassClassifier"
    capabilities = Capabilities(classes=NOMINAL, needs_rows=True)

    method: Method = word_choice(
        "-M",
        {str(number): each for number, each in enumerate(Method)},
        Method.AGAINST_ALL,
        common=True,
        help="Which two-class problems are posed.",
    )
    use_pairwise_coupling: bool = switch("-P", help="With 1-against-1, combine the members' probabilities, not votes.")
    log_loss_decoding: bool = switch("-L", help="With a code, multiply the members' probabilities, not add them.")
    random_width_factor: float = real("-R", 2.0, least=0, help="With a random code, the members for each class.")
    seed: int = integer("-S", 1, help="Seeds a random code, and the sample for a classifier that cannot use weights.")
    classifier: Classifier = wrapped(
        "-W", Logistic(), base=Classifier, common=True, help="What tells two classes apart."
    )

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data):
            return found
        if data.class_count > 2 and self._member_count(data.class_count) > MOST_MEMBERS:
            fault = f"For {data.class_count} classes, the method {self.method.value} would need"
            advice = "Lower randomWidthFactor (-R)" if self.method is Method.RANDOM_CODE else "Choose another method"
            return [Problem(f"{fault} more than {MOST_MEMBERS:,} members, which is the limit. {advice}.")]
        return inner_problems(self.classifier, indicated(data, [0], numeric=False))

    def _member_count(self, classes: int) -> int:
        return {
            Method.AGAINST_ALL: classes,
            Method.RANDOM_CODE: max(2, int(min(classes * self.random_width_factor, 2**31))),
            Method.EXHAUSTIVE_CODE: (1 << (classes - 1)) - 1,
            Method.PAIRWISE: classes * (classes - 1) // 2,
        }[self.method]

    def _learn(self, data: Dataset) -> Model:
        data = data.labelled()
        data = as_learnt_by(self.classifier, data, partial(data_seeded, data, self.seed))
        return self._model(data, self.classifier.fit, prior(data), skips_empty_pairs=True)

    def _model(self, data: Dataset, fit: _Fit, fallback: Floats, skips_empty_pairs: bool) -> Model:
        name = self.classifier.short_name()
        if data.class_count == 2:
            return TwoClassModel(data.header(), fit(data))
        if self.method is not Method.PAIRWISE:
            code = self._code(data)
            members = built_members(partial(_code_member, fit, name, data), code, len(code), data)
            is_code = self.method is not Method.AGAINST_ALL
            return CodeModel(data.header(), members, fallback, code, is_code, is_code and self.log_loss_decoding)
        pairs = []
        for first, second in combinations(range(data.class_count), 2):
            rows = (data.classes == first) | (data.classes == second)
            if rows.any() or not skips_empty_pairs:
                pairs.append(Pair(first, second, float(total(data.weights[rows]))))
        members = built_members(partial(_pair_member, fit, name, data), pairs, len(pairs), data)
        return PairwiseModel(data.header(), members, fallback, tuple(pairs), self.use_pairwise_coupling)

    def _code(self, data: Dataset) -> Mask:
        if self.method is Method.RANDOM_CODE:
            return random_code(self._member_count(data.class_count), data.class_count, data_seeded(data, self.seed))
        if self.method is Method.EXHAUSTIVE_CODE:
            return exhaustive_code(data.class_count)
        return np.eye(data.class_count, dtype=bool)


def _code_member(fit: _Fit, name: str, data: Dataset, labels: Mask) -> Member:
    return Member(fit(indicated(data, np.flatnonzero(labels).tolist(), numeric=False)), name)


def _pair_member(fit: _Fit, name: str, data: Dataset, pair: Pair) -> Member:
    keeping = RemoveWithValues(
        attribute_index=class_number(data),
        nominal_indices=label_numbers([pair.first, pair.second]),
        invert_selection=True,
        modify_header=True,
    )
    return Member(fit(keeping.apply(data)), name)


class MultiClassClassifierUpdateable(MultiClassClassifier):
    """Handles many classes with a two-class classifier that can learn a row at a time, such as SGD.

    The methods are those of MultiClassClassifier. On the command line, as in Weka, each member of the printed model
    sees its rows once, in the order of the file. Everywhere else the members learn as they would on their own.
    """

    full_name = "weka.classifiers.meta.MultiClassClassifierUpdateable"
    _UPDATEABLE: ClassVar = ("SGD", "SGDText", "IBk", "KStar", "LWL", "HoeffdingTree", "NaiveBayesMultinomialText")

    classifier: Classifier = wrapped(
        "-W", SGD(), base=Classifier, common=True, help="What tells two classes apart. It must be updateable."
    )

    def conflict(self) -> str | None:
        if (name := self.classifier.short_name()) in self._UPDATEABLE or name.endswith("Updateable"):
            return None
        return f"{name} is not updateable, as SGD and NaiveBayesUpdateable are. Use it in MultiClassClassifier."

    def _fit_row_by_row(self, data: Dataset) -> Model:
        """As in Weka, the fallback is that of no rows at all. Rows that come singly cannot be sampled by weight."""
        self.check(data)
        data = (data if self.classifier.capabilities.row_weights else unweighted(data)).labelled()
        return self._model(data, self.classifier._fit_row_by_row, prior(data.header()), skips_empty_pairs=False)
