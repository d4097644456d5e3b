"""Scenes as bytes: a JSON header, then the arrays that it names. wire.js reads them.

Arrays go in blocks named by their content, and a block that was in the last message is not sent again.
So a table that has grown costs only its new rows, and the player can tell what has not changed.
"""

import dataclasses
import struct
from typing import Any

import numpy as np
import orjson

BLOCK = 1 << 16


class Packer:
    """One for each connection, as it remembers what the other end holds."""

    def __init__(self) -> None:
        self._held: set[str] = set()

    def pack(self, scene: Any) -> bytes:
        blocks: dict[str, bytes] = {}

        def plain(value: Any) -> Any:
            if isinstance(value, np.generic):
                return value.item()
            if dataclasses.is_dataclass(value):
                return vars(value)
            kind = "<f4" if value.dtype == np.float32 else "<f8"
            raw = value.astype(kind, copy=False).tobytes()
            names = []
            for first in range(0, len(raw), BLOCK):
                block = raw[first : first + BLOCK]
                names.append(format(hash(block), "x"))
                blocks[names[-1]] = block
            return {"blocks": names, "kind": kind, "columns": value.shape[1] if value.ndim == 2 else 0}

        body = orjson.dumps(scene, default=plain)
        fresh = {name: block for name, block in blocks.items() if name not in self._held}
        self._held = set(blocks)
        sizes = orjson.dumps([(name, len(block)) for name, block in fresh.items()])
        header = b'{"sizes":%s,"scene":%s}' % (sizes, body)
        return b"".join([struct.pack("<I", len(header)), header, *fresh.values()])
