"""RandomizableFilteredClassifier: a FilteredClassifier that gives another model for each seed."""

from core.algorithms.classifiers.lazy.ibk import IBk
from core.algorithms.classifiers.meta.filtered_classifier import FilteredClassifier
from core.algorithms.filters.unsupervised.attribute.random_projection import RandomProjection
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.filter import Filter
from core.scheme.options import nested, wrapped
from core.scheme.seeds import Seeded


class RandomizableFilteredClassifier(FilteredClassifier):
    """Passes the data through a filter and then to a classifier, of which at least one draws random numbers.

    It is meant as the member of a RandomCommittee, which gives each member another seed. By default each then
    projects the data in other random directions, and finds the nearest neighbour there. On its own it is seldom as
    good as its classifier without the filter.
    """

    full_name = "weka.classifiers.meta.RandomizableFilteredClassifier"
    is_seeded_by_row_text = True

    filter: Filter = nested(
        "-F", RandomProjection(), base=Filter, common=True, help="The filter that the data goes through."
    )
    classifier: Classifier = wrapped(
        "-W", IBk(), base=Classifier, common=True, help="The classifier that learns from the filtered data."
    )

    def conflict(self) -> str | None:
        if isinstance(self.filter, Seeded) or isinstance(self.classifier, Seeded):
            return None
        return (
            f"Neither {self.filter.short_name()} nor {self.classifier.short_name()} is randomizable, so the seed would "
            "change nothing. Choose a filter such as RandomProjection, or use FilteredClassifier."
        )
