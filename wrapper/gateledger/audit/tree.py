"""The Merkle Tree Hash of RFC 9162, section 2.1.1, over a stream of leaves."""

from functools import reduce
from hashlib import sha256


class Tree:
    """Keeps only the roots of its complete subtrees, so its memory grows with the logarithm of its size."""

    def __init__(self) -> None:
        self.size = 0
        self._peaks: list[bytes] = []

    def append(self, leaf: bytes) -> None:
        self.append_hash(sha256(b"\x00" + leaf).digest())

    def append_hash(self, leaf_hash: bytes) -> None:
        node, bits = leaf_hash, self.size
        while bits % 2:
            node, bits = _join(node, self._peaks.pop()), bits // 2
        self._peaks.append(node)
        self.size += 1

    def root(self) -> str:
        return (reduce(_join, reversed(self._peaks)) if self._peaks else sha256().digest()).hex()


def _join(right: bytes, left: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()
