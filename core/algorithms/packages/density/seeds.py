"""The queue of the rows that OPTICS has reached but not yet listed."""


class Seeds:
    """A binary heap with one entry for each row, which gives equal keys in the order that Weka's does.

    `heapq` would not do: it cannot lower a key where it stands, and it prefers the right of two equal children.
    """

    def __init__(self) -> None:
        self._keys: list[float] = []
        self._rows: list[int] = []
        self._places: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def offer(self, row: int, key: float) -> None:
        """Enter the row, or give it this lower key."""
        place = self._places.get(row, len(self._rows))
        if place == len(self._rows):
            self._keys.append(key)
            self._rows.append(row)
        while place and key < self._keys[parent := (place - 1) // 2]:
            self._put(place, self._rows[parent], self._keys[parent])
            place = parent
        self._put(place, row, key)

    def pop(self) -> int:
        """Take out the row with the least key."""
        keys = self._keys
        least = self._rows[0]
        row = self._rows.pop()
        key = keys.pop()
        place = 0
        while (child := 2 * place + 1) < len(keys):
            if child + 1 < len(keys) and keys[child + 1] < keys[child]:
                child += 1
            if key <= keys[child]:
                break
            self._put(place, self._rows[child], keys[child])
            place = child
        if keys:
            self._put(place, row, key)
        del self._places[least]
        return least

    def _put(self, place: int, row: int, key: float) -> None:
        self._rows[place] = row
        self._keys[place] = key
        self._places[row] = place
