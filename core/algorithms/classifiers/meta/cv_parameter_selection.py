"""CVParameterSelection: choose a classifier's options by cross-validation."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product, takewhile

import numpy as np

from core.algorithms.classifiers.meta.cv_parameter import MOST_TRIALS, Parameter, ParameterText, value_text
from core.algorithms.classifiers.meta.inner_folds import ChoosingFolds, ChosenModel, errors_of, fold_problems, lowest
from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.compat.numbers import java_double
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.command_text import join_arguments
from core.scheme.kinds.classifier import Classifier
from core.scheme.option_types import Integer, TypedOption
from core.scheme.options import integer, repeated, wrapped
from core.scheme.seeds import Seeded
from core.scheme.shapes.trials import Trials
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import OptionError, listed, shortened


class CVParameterSelection(Classifier, Seeded):
    """Tries many values of a classifier's options, and uses those that do best in a cross-validation.

    Each line of CVParameters has an option's flag, its lowest and its highest value, and the number of values to try.
    For J48, "C 0.1 0.5 5" tries the confidenceFactor at 0.1, 0.2, 0.3, 0.4 and 0.5. Add R to round each to a whole
    number. The highest value may be A, the number of attributes, or I, the number of training rows. With several
    lines, every combination is tried.

    The search sees only the training rows, and is made afresh in each fold of the test. So the score is honest, unlike
    that of a setting which you pick yourself for its score.

    After R. Kohavi (1995), "Wrappers for performance enhancement and oblivious decision graphs".
    """

    full_name = "weka.classifiers.meta.CVParameterSelection"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS, row_weights=False, needs_rows=True)

    cv_parameters: tuple[str, ...] = repeated(
        "-P",
        ParameterText(),
        "For example: C 0.1 0.5 5",
        label="CVParameters",
        common=True,
        help="A flag of the classifier, its lowest and highest value, and how many values to try. R after that rounds.",
    )
    num_folds: int = integer("-X", 10, least=2, help="The folds of the cross-validation that tests each setting.")
    seed: int = integer("-S", 1, help="Seeds the dealing of rows into folds.")
    classifier: Classifier = wrapped("-W", ZeroR(), base=Classifier, common=True, help="The classifier to tune.")

    @cached_property
    def tuned(self) -> list[tuple[Parameter, TypedOption]]:
        """Each parameter, with the classifier's option that it sets."""
        options = {each.flag: each for each in self.classifier.options() if isinstance(each, TypedOption)}
        parameters = list(map(Parameter.read, self.cv_parameters))
        if unknown := [each.flag for each in parameters if each.flag not in options]:
            known = [f"{flag[1:]} ({each.label})" for flag, each in options.items() if not each.inert]
            advice = f"It has {listed(known, 12)}." if known else "Choose the classifier that is to be tuned."
            name = self.classifier.short_name()
            raise OptionError(f"{name} has no option {shortened(unknown[0])} that takes a number. {advice}")
        return [(each, options[each.flag]) for each in parameters]

    def conflict(self) -> str | None:
        """What can be told without the data. A value that does not suit its option raises OptionError."""
        flags = [parameter.flag for parameter, _ in self.tuned]
        if twice := [flag for flag in flags if flags.count(flag) > 1]:
            return f"CVParameters has {twice[0]} twice. Delete one."
        if (count := math.prod(int(parameter.steps) for parameter, _ in self.tuned)) > MOST_TRIALS:
            return f"CVParameters has {count:,} combinations, and the limit is {MOST_TRIALS:,}. Take fewer steps."
        for parameter, option in self.tuned:
            if not isinstance(parameter.upper, str):
                _checked_values(parameter, option, {})
        return None

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data) or fold_problems(self.short_name(), self.num_folds, data):
            return found
        try:
            return self.candidate([values[0] for values in self._ranges(data.labelled())]).problems(data)
        except OptionError as error:
            return [Problem(str(error))]

    def sizes(self, data: Dataset) -> dict[str, int]:
        return {"A": len(data.attributes), "I": len(data) - math.ceil(len(data) / self.num_folds)}

    def _ranges(self, data: Dataset) -> list[list[float]]:
        return [_checked_values(parameter, option, self.sizes(data)) for parameter, option in self.tuned]

    def candidate(self, setting: Iterable[float]) -> Classifier:
        """The classifier, with a value for each parameter."""
        pairs = zip(self.tuned, setting, strict=True)
        values = {option.field: option.parse(value_text(float(value))) for (_, option), value in pairs}
        return replace(self.classifier, **values)

    def tried(self, data: Dataset) -> tuple[Floats, Floats]:
        """Every setting, with the first parameter changing slowest, and the error of each."""
        settings = np.array(list(product(*self._ranges(data))))
        if not self.tuned:
            return settings, np.full(1, np.nan)
        folds = ChoosingFolds(self.num_folds, self.seed)
        return settings, errors_of(list(map(self.candidate, settings)), data, folds)

    def _learn(self, data: Dataset) -> "TunedModel":
        data = data.labelled()
        searching = 0.95 if self.tuned else 0
        with progress.stage(0, searching):
            settings, errors = self.tried(data)
        with progress.stage(searching, 1):
            model = self.candidate(settings[lowest(errors)]).fit(data)
        return TunedModel(data.header(), model, errors, self, settings, self.sizes(data))


def _checked_values(parameter: Parameter, option: TypedOption, sizes: dict[str, int]) -> list[float]:
    values = parameter.values(sizes)
    for value in values:
        try:
            option.parse(value_text(value))
        except OptionError:
            needs_rounding = isinstance(option, Integer) and not value.is_integer()
            advice = "Put R at its end to round the values." if needs_rounding else "Change its range."
            fault = f"gives {value:g}, but {option.label} ({option.flag}) must be {option.accepts}"
            raise OptionError(f"'{parameter}' in CVParameters {fault}. {advice}") from None
    return values


@dataclass(frozen=True, eq=False, repr=False)
class TunedModel(ChosenModel):
    scheme: CVParameterSelection
    settings: Floats
    """A row for each candidate, and a column for each parameter."""
    sizes: dict[str, int]

    @property
    def trials(self) -> Trials:
        names = [f"{option.label} ({option.flag})" for _, option in self.scheme.tuned]
        return Trials(names, self.settings, self.measure, self.errors, lowest(self.errors))

    def tuned(self, scheme: Classifier) -> Classifier:
        return replace(self.scheme, classifier=self.scheme.candidate(self.settings[lowest(self.errors)]))

    def _shapes(self) -> Iterable[object]:
        return [*([self.trials] if self.scheme.tuned else []), *super()._shapes()]

    def __str__(self) -> str:
        text = f"Cross-validated Parameter selection.\nClassifier: {self.scheme.classifier.full_name}\n"
        chosen = []
        others = self.scheme.classifier.arguments()
        for (parameter, _), value in zip(self.scheme.tuned, self.settings[lowest(self.errors)].tolist(), strict=True):
            upper = self.sizes[parameter.upper] if isinstance(parameter.upper, str) else java_double(parameter.upper)
            text += (
                f"Cross-validation Parameter: '{parameter.flag}' ranged from {java_double(parameter.lower)} "
                f"to {upper} with {java_double(parameter.steps)} steps\n"
            )
            chosen += [parameter.flag, value_text(value)]
            others = _without(parameter.flag, others)
        return f"{text}Classifier Options: {join_arguments([*chosen, *others])}\n\n{self.inner}"


def _without(flag: str, arguments: Sequence[str]) -> list[str]:
    """Without this flag and its value. What follows `--` belongs to a scheme further inside."""
    own = list(takewhile("--".__ne__, arguments))
    place = own.index(flag) if flag in own else len(arguments)
    return [*arguments[:place], *arguments[place + 2 :]]
