"""`pukeko run` for a classifier."""

from core import results, storage
from core.cli.commands import Command
from core.cli.inputs import DataFlags, class_option, note
from core.dataset.headers import lacks_class
from core.dataset.table import Dataset
from core.evaluation.classification import Evaluation, build, obstacles, retest, run_test, start_test
from core.evaluation.modes import (
    CrossValidation,
    Mode,
    PercentageSplit,
    SuppliedTestSet,
    TrainingSet,
    for_classifier,
    mapped_for,
)
from core.evaluation.predictions import PredictionOutput
from core.evaluation.statistics_text import METRIC_NAMES, toggled
from core.formats.arff_writer import WEKA_DECIMALS, arff_text
from core.formats.cost_matrix import named_costs
from core.results.reports.classifier_output import NO_LISTING, ReportOptions, model_section, time_taken
from core.results.reports.console import costs_text, evaluation_lines, listing_text, mapping_text, options_echo
from core.scheme.base import path_of, refuse
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.supplied import steps_remark
from core.scheme.option_types import Wrapped
from core.scheme.options import integer, nested, real, switch, text
from core.scheme.registry import built_in
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import DotGraph, Tree
from core.support import progress
from core.support.errors import OptionError, did_you_mean
from core.support.writing import write_text


class TestingFlags(DataFlags):
    """The flags that name the data and the way to test."""

    training_file: str = text("-t", help="The data to learn from: a file, or the name of a sample.")
    test_file: str = text("-T", help="The data to test on. Without it, the test is a cross-validation.")
    class_attribute: str = class_option("last")
    folds: int = integer("-x", CrossValidation.folds, least=2, help="The number of folds of the cross-validation.")
    no_cross_validation: bool = switch("-no-cv", help="Test on the training data only.")
    split_percentage: float = real(
        "-split-percentage", 0, help="Learn from this percentage of the rows; test on the rest."
    )
    preserve_order: bool = switch("-preserve-order", help="Do not shuffle the rows before a percentage split.")
    seed: int = integer("-s", CrossValidation.seed, help="Seeds the shuffle of a cross-validation or a split.")

    def conflict(self) -> str | None:
        if self.split_percentage and self.test_file:
            return "A percentage split (-split-percentage) and a test file (-T) are two ways to test. Choose one."
        if self.preserve_order and not self.split_percentage:
            return "-preserve-order only applies to a percentage split (-split-percentage)."
        return None

    def _mode(self, data: Dataset) -> Mode:
        if self.test_file:
            return SuppliedTestSet(self._companion(self.test_file, data))
        if self.split_percentage:
            return PercentageSplit(self.split_percentage, self.seed, self.preserve_order)
        return TrainingSet() if self.no_cross_validation else CrossValidation(self.folds, self.seed)


class ClassifierCommand(TestingFlags, Command):
    save_to: str = text("-d", help="Save the model of all the training data in this file.")
    load_from: str = text("-l", help="Test the model in this file on -T, instead of learning one from -t.")
    skip_training_figures: bool = switch("-v", help="Leave out the figures for the training data.")
    skip_model: bool = switch("-o", help="Leave out the model.")
    skip_per_class: bool = switch("-do-not-output-per-class-statistics", help="Leave out the figures for each class.")
    skip_areas: bool = switch("-no-predictions", help="Leave out the ROC and PRC areas.")
    entropy: bool = switch("-k", help="Add the entropy measures to the summary.")
    toggled: str = text("-toggle", help='Switch these figures on or off, such as "Coverage,Kappa".')
    cost_file: str = text("-m", help="Add the total and average cost, by the matrix in this file, or [0 5; 1 0].")
    fold_models: bool = switch("-output-models-for-training-splits", help="Print the model of each fold or split.")
    classifications: PredictionOutput = nested(
        "-classifications", NO_LISTING, base=PredictionOutput, help="Print only predictions, as PlainText or CSV."
    )
    listed_attributes: str = text("-p", help="Print only predictions, with these attributes; 0 for none.")
    distribution: bool = switch("-distribution", help="With -p, list the probability of every class.")
    graph: bool = switch("-g", help="Print only the tree, for Graphviz, or the network, as XML BIF.")
    threshold_file: str = text("-threshold-file", help="Save the threshold curve as this ARFF file.")
    threshold_label: str = text("-threshold-label", help="The class of that curve. Without it, the first.")
    force_batch_training: bool = switch("-force-batch-training", help="Do not feed an updateable scheme row by row.")
    per_class: bool = switch("-i", inert=True, help="Older handouts ask for the figures for each class this way.")

    def run(self, classifier: Classifier, typed_options: list[str]) -> str:
        if self.load_from:
            return self._retest(classifier, typed_options)
        if not self.training_file:
            example = f"pukeko run {classifier.short_name()} -t iris"
            raise OptionError(f"Name the data to learn from with -t, as in: {example}")
        with progress.stage(0, 0.1):
            data = self._open(self.training_file, self.class_attribute)
            mode = for_classifier(self._mode(data), classifier)
            options = self._report_options()
            listing = options.predictions
        refuse(classifier.problems(data) if self.graph else obstacles(classifier, data, mode) or options.problems(data))
        with progress.stage(0.1, 1):
            if self.graph:
                return _graph(classifier, self._built(classifier, data)[0])
            preface = mapping_text(classifier, data, mode)
            if listing == NO_LISTING:
                _note_if_unlabelled(mode, data)
                note(*mode.notes(data))
                return preface + self._report(classifier, data, mode, options, typed_options)
            is_tested = isinstance(mode, TrainingSet | SuppliedTestSet)
            model = self._built(classifier, data)[0] if self.save_to or is_tested else None
            evaluation = self._saved(run_test(classifier, data, mode, model, fold_models=False))
            return preface + costs_text(options) + listing_text(mode, listing.output(evaluation.predictions) or "")

    def _retest(self, named: Classifier, typed_options: list[str]) -> str:
        if self.training_file or self.split_percentage or not self.test_file:
            raise OptionError("-l tests a model that is trained already. Name the test data with -T, and leave out -t.")
        if typed_options:
            raise OptionError(f"A saved model keeps its own options. Leave out {' '.join(typed_options)}.")
        if self.entropy:
            raise OptionError("The entropy measures (-k) need the training data, which a saved model (-l) lacks.")
        classifier, model = open_model(self.load_from, named)
        self._keep(classifier, model)
        if self.graph:
            return _graph(classifier, model)
        mode = mapped_for(SuppliedTestSet(self._companion(self.test_file, model.header)), model)
        options = self._report_options()
        if model.header.history:
            hint = f"For a raw file, use: pukeko predict {self.load_from} {self.test_file}"
            note(f"{steps_remark(model.header, is_raw=False)} {hint}")
        refuse(mode.problems(model.header) or options.problems(model.header))
        check_class(self.class_attribute, mode.data, model)
        evaluation = self._saved(retest(model, mode))
        preface = mapping_text(model, model.header, mode)
        if (listing := options.predictions.output(evaluation.predictions)) is not None:
            return preface + costs_text(options) + listing_text(mode, listing)
        _note_if_unlabelled(mode, model.header)
        shown = "" if self.skip_model else _model_text(model, 0)
        return preface + shown + costs_text(options) + evaluation_lines(evaluation, options)

    def _built(self, classifier: Classifier, data: Dataset) -> tuple[Model, float]:
        model, seconds = build(classifier, data, row_by_row=not self.force_batch_training)
        self._keep(classifier, model)
        return model, seconds

    def _keep(self, classifier: Classifier, model: Model) -> None:
        if self.save_to:  # most commands save nothing, so `core.storage` is imported lazily
            storage.write_model(results.SavedModel(classifier, model), self.save_to)

    def _report_options(self) -> ReportOptions:
        return ReportOptions(
            per_class=not self.skip_per_class,
            entropy=self.entropy,
            areas=not self.skip_areas,
            predictions=self._listing(),
            costs=named_costs(self.cost_file),
            hidden=self._hidden(),
        )

    def _hidden(self) -> frozenset[str]:
        hidden, unknown = toggled(self.toggled)
        note(*(f"There is no figure '{name}' to toggle.{did_you_mean(name, METRIC_NAMES)}" for name in unknown))
        return hidden

    def _listing(self) -> PredictionOutput:
        if self.listed_attributes:
            return built_in(
                "PlainText", PredictionOutput, attributes=self.listed_attributes, output_distribution=self.distribution
            )
        return self.classifications

    def _report(
        self, classifier: Classifier, data: Dataset, mode: Mode, options: ReportOptions, typed_options: list[str]
    ) -> str:
        modes: list[Mode] = [] if self.skip_training_figures else [TrainingSet()]
        if not isinstance(mode, TrainingSet):
            modes.append(mode)
        step = 1 / (1 + sum(each.round_count for each in modes))
        parts = []
        model = None
        done = step
        with start_test(classifier, data, mode, self.fold_models) as finish:
            if self.save_to or self.test_file or not (self.skip_model and self.skip_training_figures):
                with progress.stage(0, step):
                    model, seconds = self._built(classifier, data)
                if not self.skip_model:
                    parts.append(options_echo(typed_options))
                    parts.append(_model_text(model, seconds))
            parts.append(costs_text(options))
            for each in modes:
                with progress.stage(done, done := done + step * each.round_count):
                    evaluation = (
                        finish(model) if each is mode else run_test(classifier, data, each, model, self.fold_models)
                    )
                parts.append(evaluation_lines(self._saved(evaluation) if each is modes[-1] else evaluation, options))
                model = model and model.after_predicting(data)  # Weka goes on to the test file with the same object
        return "".join(parts)

    def _saved(self, evaluation: Evaluation) -> Evaluation:
        """The evaluation, once its threshold curve is saved, if that was asked for."""
        if self.threshold_file:
            labels = evaluation.predictions.data.class_attribute.labels
            curve = evaluation.threshold_curve(self.threshold_label or next(iter(labels), ""))
            write_text(self.threshold_file, arff_text(curve.as_dataset(), WEKA_DECIMALS))
        return evaluation


def _note_if_unlabelled(mode: Mode, header: Dataset) -> None:
    if isinstance(mode, SuppliedTestSet) and not len(mode.test_data(header).labelled()):
        note("No test row has a class, so there is nothing to score. To list the predictions, add -p 0.")


def _model_text(model: Model, seconds: float) -> str:
    return f"\n{model_section(str(model))}\n{time_taken('build model', seconds)}"


def _graph(classifier: Classifier, model: Model) -> str:
    if graph := shape_of(model, DotGraph):
        return graph.write()
    name = _innermost(classifier).short_name()
    if shape_of(model, Tree) is None:
        raise OptionError(f"-g prints a tree, and {name} does not make one.")
    raise OptionError(f"As in Weka, -g does not print the tree of {name}. The Explorer's Visualize tree draws it.")


def _innermost(classifier: Classifier) -> Classifier:
    """The classifier that does the learning: this one, unless it wraps another."""
    wrapped = (classifier.value_of(option) for option in classifier.options() if isinstance(option, Wrapped))
    return next((_innermost(each) for each in wrapped if isinstance(each, Classifier)), classifier)


def open_model(name: str, named: Classifier) -> tuple[Classifier, Model]:
    """The model file of -l, which must hold a model of the classifier that the command names."""
    saved, notes = storage.read_model(name)
    if saved.scheme.full_name != named.full_name:
        maker = path_of(saved.scheme.full_name)
        raise OptionError(f"{name} holds a model of {maker}, not {named.short_name()}. Use: pukeko run {maker}")
    note(*notes)
    return saved.scheme, saved.model


def check_class(typed: str, test: Dataset, model: Model) -> None:
    """A model knows its class, so -c is not needed. But if it is given, it must agree."""
    name = model.header.class_attribute.name
    if lacks_class(model.header, test):
        return
    number = test.index_of(name) + 1
    if typed not in ("", "last", name, str(number), "first" if number == 1 else ""):
        raise OptionError(f"The model predicts '{name}', which is attribute {number}, but -c says {typed}.")
