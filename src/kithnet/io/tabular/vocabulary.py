"""Number the distinct cells of a text, so that all further work is done once for each."""

import secrets

import numpy as np

from kithnet.arrays import Ints, Words
from kithnet.io.tabular.scanning import Bytes
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel, part

_END = 0xFF  # in no UTF-8 text, so it can stand between cells
_AHEAD = 24  # cells between asking for a slot and needing it
_CODE = np.uint64(0xFFFFFFFF)


class Vocabulary:
    """A hash table of 96-bit fingerprints, which spares a look at the text for each cell.

    The chance that two of ten million names share one is below 1e-15. The salt is random, so
    that no file can be made to collide, and the codes do not depend on it.
    """

    def __init__(self, text: bytes) -> None:
        self.values: list[str] = []
        """The distinct cells in the order of their codes."""
        text = text if len(text) >= 8 else text.ljust(8)
        self._data = np.frombuffer(text, np.uint8)
        self._words: Words = np.ndarray(len(text) - 7, "<u8", text, strides=(1,))
        self._salt = np.frombuffer(secrets.token_bytes(16), np.uint64)
        self._slots = np.zeros((1, 2), np.uint64)

    def encode(self, bounds: Ints) -> Ints:
        """The code of each cell, given its start and end."""
        self._make_room(len(self.values) + len(bounds))
        prints = np.empty((len(bounds), 2), np.uint64)
        fresh = np.empty(_fingerprint(self._words, bounds, self._salt, prints), np.uint8)
        codes = np.empty(len(bounds), np.int32)
        _look_up(self._slots, prints, len(self.values), codes)
        used = _copy_new(self._data, bounds, codes, len(self.values), fresh)
        self.values += fresh[:used].tobytes().decode(errors="surrogateescape").split("\udcff")[:-1]
        return codes

    def _make_room(self, needed: int) -> None:
        if 2 * needed > len(self._slots):
            taken = self._slots.compress(self._slots[:, 1] != 0, axis=0)
            self._slots = np.zeros((2 << needed.bit_length(), 2), np.uint64)
            _look_up(self._slots, taken, 0, np.empty(len(taken), np.int32))


@kernel
def _fingerprint(words: Words, bounds: Ints, salt: Words, prints: Words) -> int:
    """Hash each cell eight bytes at a time; return the room that all cells would take."""
    room = 0
    for cell in range(len(bounds)):
        start, end = bounds[cell, 0], bounds[cell, 1]
        room += end - start + 1
        one, two = _mix(salt[0] + np.uint64(end - start)), salt[1]
        for at in range(start, end, 8):
            base = min(at, len(words) - 1)
            word = words[base] >> np.uint64(8 * (at - base)) << np.uint64(8 * max(at + 8 - end, 0))
            one, two = _mix(one ^ word), _mix(two + word)
        prints[cell, 0], prints[cell, 1] = one, two & ~_CODE
    return room


@part
def _mix(word: np.uint64) -> np.uint64:
    word = (word ^ word >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15)
    word = (word ^ word >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
    return word ^ word >> np.uint64(32)


@kernel
def _look_up(slots: Words, prints: Words, known: int, codes: Ints) -> None:
    """Find or add each print. A slot's last 32 bits hold its code plus one, as a print's may."""
    mask = np.uint64(len(slots) - 1)
    for cell in range(len(prints)):
        prefetch(slots, 2 * np.int64(prints[min(cell + _AHEAD, len(prints) - 1), 0] & mask))
        one, two = prints[cell, 0], prints[cell, 1]
        slot = one & mask
        while slots[slot, 1] and (slots[slot, 0] != one or slots[slot, 1] ^ two > _CODE):
            slot = (slot + np.uint64(1)) & mask
        if not slots[slot, 1]:
            known += 1
            slots[slot, 0], slots[slot, 1] = one, two if two & _CODE else two | np.uint64(known)
        codes[cell] = np.int64(slots[slot, 1] & _CODE) - 1


@kernel
def _copy_new(data: Bytes, bounds: Ints, codes: Ints, known: int, fresh: Bytes) -> int:
    used = 0
    for cell in range(len(codes)):
        if codes[cell] == known:
            known += 1
            for at in range(bounds[cell, 0], bounds[cell, 1]):
                fresh[used] = data[at]
                used += 1
            fresh[used] = _END
            used += 1
    return used
