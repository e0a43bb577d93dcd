"""RandomSubset: some of the attributes, drawn at random."""

import numpy as np

from core.algorithms.classifiers.meta.weighted_sample import data_seeded
from core.algorithms.filters.unsupervised.attribute.remove import Selector
from core.compat.arithmetic import round_half_up
from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.scheme.options import integer, real, switch
from core.scheme.seeds import Seeded

_FEW = 0.2  # of the attributes; up to so many are drawn by shuffling


class RandomSubset(Selector, Seeded):
    """Keeps some of the attributes, drawn at random, and the class.

    It is the baseline for attribute selection: a search should do better than chance. The draw depends on the seed and
    on the data, so each fold of a cross-validation gets other attributes.
    """

    full_name = "weka.filters.unsupervised.attribute.RandomSubset"

    num_attributes: float = real(
        "-N", 0.5, least=0, common=True, help="How many attributes to draw. Below 1, it is a share of them."
    )
    invert_selection: bool = switch("-V", help="Remove the attributes that are drawn, and keep the others.")
    seed: int = integer("-S", 1, common=True, help="The same seed gives the same attributes on the same data.")

    def _kept(self, data: Dataset) -> list[int]:
        count = len(data.predictors)
        is_share = self.num_attributes < 1
        wanted = round_half_up(count * self.num_attributes) if is_share else min(int(self.num_attributes), count)
        random = data_seeded(data, self.seed)
        if wanted <= int(_FEW * count):
            places = random.shuffled(np.arange(count), steps=wanted)[count - wanted :].tolist()
        else:
            places = _sequential_sample(count, wanted, random)
        drawn = {data.predictors[place] for place in places}
        return [
            index
            for index in range(len(data.attributes))
            if index == data.class_index or (index in drawn) != self.invert_selection
        ]


def _sequential_sample(count: int, wanted: int, random: JavaRandom) -> list[int]:
    """Vitter's method A: going left to right, one draw says how many items to skip before the next is taken."""
    *draws, last_draw = random.fractions(wanted).tolist()
    taken: list[int] = []
    place = 0
    for draw in draws:
        spare = count - place - (wanted - len(taken))
        chance_of_skipping = spare / (count - place)
        while chance_of_skipping > 1 - draw:
            place += 1
            spare -= 1
            chance_of_skipping = chance_of_skipping * spare / (count - place)
        taken.append(place)
        place += 1
    return [*taken, place + int((count - place) * last_draw)]
