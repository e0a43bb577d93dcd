"""The generator behind java.util.Random, from its published formula, so that a seed gives Weka's folds."""

import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.compat.elementary import log
from core.support.arrays import Floats, Ints, opens_run

_MULTIPLIER = 0x5DEECE66D
_INCREMENT = 11
_STATE_MASK = (1 << 48) - 1
_LEAST_TRACED = 500  # items; fewer are quicker to swap
_BATCH = 16_384  # draws worked out at once; a rejected draw wastes the rest of its batch


class JavaRandom:
    def __init__(self, seed: int) -> None:
        self._state = (seed ^ _MULTIPLIER) & _STATE_MASK

    @property
    def state(self) -> int:
        """For compiled code that is to carry on from here."""
        return self._state

    def integers(self, bounds: Ints) -> Ints:
        """One draw below each bound in turn."""
        drawn = np.empty(len(bounds), dtype=np.intp)
        done = 0
        while done < len(bounds):
            bound = bounds[done : done + _BATCH]
            states = self._next_states(len(bound))
            values, accepted = _below(states, bound)
            drawn[done : done + accepted] = values[:accepted]
            self._state = int(states[min(accepted, len(bound) - 1)])
            done += accepted
        return drawn

    def integer(self, bound: int) -> int:
        """As `integers` for a single bound, but far quicker."""
        drawn = draw_below(state := [self._state], bound)
        [self._state] = state
        return drawn

    def any_integer(self) -> int:
        """One draw from the whole range of a Java int."""
        self._state = (self._state * _MULTIPLIER + _INCREMENT) & _STATE_MASK
        return signed(self._state >> 16)

    def fraction(self) -> float:
        """As `fractions` for a single draw, but far quicker."""
        first = (self._state * _MULTIPLIER + _INCREMENT) & _STATE_MASK
        self._state = (first * _MULTIPLIER + _INCREMENT) & _STATE_MASK
        return ((first >> 22 << 27) + (self._state >> 21)) / 2**53

    def fractions(self, count: int) -> Floats:
        """Draws from 0 up to 1. Each takes two steps."""
        return _fractions(self._advanced(2 * count))

    def gaussians(self, count: int) -> Floats:
        """Standard normal draws, by the polar method. They come in pairs, and the spare of an odd count is not kept."""
        drawn = np.empty(0)
        while len(drawn) < count:
            drawn = np.append(drawn, polar_gaussians(self.fractions(2 * ((count - len(drawn) + 1) // 2))))
        return drawn[:count]

    def mixed(self, bounds: Ints) -> Floats:
        """One draw below each bound in turn, but a fraction where the bound is 0."""
        is_fraction = bounds == 0
        last_steps = (1 + is_fraction).cumsum() - 1
        step_bounds = np.full(len(bounds) + is_fraction.sum(), 2**26)  # a fraction is 26 bits, and then 27 more
        step_bounds[last_steps] = np.where(is_fraction, 2**27, bounds)
        drawn = self.integers(step_bounds)
        fractions = ((drawn[last_steps - 1] << 27) + drawn[last_steps]) / 2**53
        return np.asarray(np.where(is_fraction, fractions, drawn[last_steps]))

    def picks_with_fractions(self, bound: int, count: int, rounds: int) -> tuple[Ints, Floats]:
        """In each round, one draw below the bound and then so many fractions."""
        picks, fractions = np.empty(rounds, dtype=np.intp), np.empty((rounds, count))
        steps = 1 + 2 * count
        done = 0
        while done < rounds:
            states = self._next_states(min(rounds - done, 1 + _BATCH // steps) * steps).reshape(-1, steps)
            values, accepted = _below(states[:, 0], np.full(len(states), bound))
            picks[done : done + accepted] = values[:accepted]
            fractions[done : done + accepted] = _fractions(states[:accepted, 1:])
            self._state = int(states.flat[min(accepted * steps, states.size - 1)])
            done += accepted
        return picks, fractions

    def distinct(self, bound: int, count: int) -> Ints:
        """So many different numbers below the bound, in the order drawn. A repeat is thrown away and drawn again."""
        seen = np.zeros(bound, dtype=bool)
        found = [np.empty(0, dtype=np.intp)]
        while count:
            bounds = np.full(min(4 * bound, _BATCH), bound)
            draws = copy.copy(self).integers(bounds)  # a look ahead, to learn how many draws are needed
            unseen = np.flatnonzero(~seen[draws])
            new = np.sort(unseen[np.unique(draws[unseen], return_index=True)[1]])[:count]
            count -= len(new)
            self.integers(bounds if count else bounds[: new[-1] + 1])
            seen[draws[new]] = True
            found.append(draws[new])
        return np.concatenate(found)

    def shuffled(self, items: Ints, steps: int | None = None) -> Ints:
        """Swap each position, from the last down to the second, with a random one at or before it.

        With `steps`, just that many positions have their turn, which leaves a random sample at the end.
        """
        positions = np.arange(len(items))[::-1][: -1 if steps is None else steps]
        partners = np.arange(len(items))
        partners[positions] = self.integers(positions + 1)
        if len(items) < _LEAST_TRACED:
            return swapped(items, positions, partners[positions])
        return items[_traced(partners)]

    def _advanced(self, count: int) -> NDArray[np.uint64]:
        states = self._next_states(count)
        if count:
            self._state = int(states[-1])
        return states

    def _next_states(self, count: int) -> NDArray[np.uint64]:
        # After i steps the state is a^i * s + c * (1 + a + ... + a^(i-1)). Overflow only drops bits that are masked.
        powers = np.full(count, _MULTIPLIER, dtype=np.uint64).cumprod()
        series = powers.cumsum() - powers + np.uint64(1)
        return np.asarray((powers * np.uint64(self._state) + series * np.uint64(_INCREMENT)) & np.uint64(_STATE_MASK))


def polar_gaussians(fractions: Floats) -> Floats:
    """Each two fractions give a point in a square, and each point inside the circle gives two Gaussians."""
    points = 2 * fractions.reshape(-1, 2) - 1
    squares = (points * points).sum(axis=1, keepdims=True)
    inside = np.flatnonzero((squares > 0) & (squares < 1))
    return np.ravel(points[inside] * np.sqrt(-2 * log(squares[inside]) / squares[inside]))


def draw_below(state: Any, bound: int) -> int:
    """One draw. The state is the only item of a list, or of an array where this is compiled."""
    while True:
        state[0] = (state[0] * _MULTIPLIER + _INCREMENT) & _STATE_MASK
        bits = int(state[0] >> 17)
        if bound & (bound - 1) == 0:
            return (bound * bits) >> 31
        if bits - bits % bound + bound <= 2**31:
            return bits % bound


def _below(states: NDArray[np.uint64], bounds: Ints) -> tuple[Ints, int]:
    """A draw below each bound, and how many of them come before the first that is rejected."""
    bits = (states >> 17).astype(np.int64)
    power_of_two = bounds & (bounds - 1) == 0
    values = np.where(power_of_two, (bounds * bits) >> 31, bits % bounds)
    # Java draws again when the bits fall in the last, incomplete multiple of the bound.
    rejected = np.flatnonzero(~power_of_two & (bits - values + bounds > 2**31))
    return values, int(rejected[0]) if len(rejected) else len(bounds)


def _fractions(states: NDArray[np.uint64]) -> Floats:
    """A fraction from each two states along the last axis."""
    return np.asarray(((states[..., ::2] >> 22 << 27) + (states[..., 1::2] >> 21)) / 2**53)


def text_hash(text: str) -> int:
    """Java's hash code of a string, which Weka makes seeds from."""
    units = np.frombuffer(text.encode("utf-16-le", "surrogatepass"), dtype="<u2")[::-1]
    powers = np.full(len(units), 31, dtype=np.uint64)
    powers[:1] = 1
    return signed(int(units @ powers.cumprod()))  # overflow only drops bits that an int lacks


def signed(number: int) -> int:
    """The number as a 32-bit int holds it."""
    return (number + 2**31) % 2**32 - 2**31


def _traced(partners: Ints) -> Ints:
    """Where each item of a shuffle comes from, without making the swaps one by one.

    At its turn a position takes what its partner holds. That is the partner's own item, unless a higher position has
    had the same partner: then it is what the lowest of those held before its own turn. And so on, upwards.
    """
    count = len(partners)
    positions = np.arange(len(partners))
    targets, turns = np.divmod(np.sort(partners * count + positions), count)
    opens = opens_run(targets)
    held = positions.copy()
    held[targets[opens]] = turns[opens]
    while not np.array_equal(further := held[held], held):
        held = further
    sources = partners.copy()
    shared = np.flatnonzero(~opens)
    sources[turns[shared - 1]] = held[turns[shared]]
    return sources


def swapped(items: Ints, firsts: Ints, seconds: Ints) -> Ints:
    """The items after exchanging each pair of positions in turn. A swap depends on those before it, hence the loop."""
    result = items.copy()
    cells = result.data  # a memory view, which is far quicker to index one by one
    for first, second in zip(firsts.data, seconds.data, strict=True):
        cells[first], cells[second] = cells[second], cells[first]
    return result
