"""Scenes as bytes: a JSON header, then the blocks that it names. wire.js reads them.

Each part of a scene is a block of JSON, with its arrays in blocks of their own. A block that was in the last
message is not sent again. So a drag costs only the numbers that moved, and a growing table only its new rows.
"""

import struct
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from playground.arrays import Floats
from playground.scene.scene import Scene
from playground.scene.tracks import EpochRows
from playground.scene.view import View

BLOCK = 1 << 16
LARGEST_SINGLE = 1e30
SENT_AS = {1: "u1", 4: "<f4", 8: "<f8"}  # by the size of an item


def frame(header: Any, blocks: list[bytes]) -> bytes:
    text = msgspec.json.encode(header)
    return b"".join([struct.pack("<I", len(text)), text, *blocks])


def unframe(message: bytes) -> tuple[memoryview, memoryview]:
    """A message's JSON header, and what follows it."""
    end = 4 + int.from_bytes(message[:4], "little")
    return memoryview(message)[4:end], memoryview(message)[end:]


def _fits_single(array: Floats) -> bool:
    # The first test is the quicker, but a NaN fails it.
    return bool(np.vdot(array, array) < LARGEST_SINGLE or not (np.abs(array) > LARGEST_SINGLE).any())


class Packer:
    """One for each connection, as it remembers what the other end holds."""

    def __init__(self) -> None:
        self._held: dict[bytes, int] = {}
        self._used: dict[bytes, int] = {}
        self._count = 0

    def pack(self, scene: Scene, seq: int = 0, took: int = 0) -> bytes:
        """`seq` numbers the request that it answers, which `took` the engine so many milliseconds."""
        self._used = {}
        often = ("total", "ready", "command", "link", "span")
        header = {name: getattr(scene, name) for name in often}
        rest = {
            name: getattr(scene, name)
            for name in scene.__struct_fields__
            if name not in (*often, "regions", "keep")
        }
        parts = {
            "rest": self._part(rest),
            "keep": {name: self._part(kept) for name, kept in scene.keep.items()} if scene.keep else None,
            "regions": {
                name: [self._view(view, scene) for view in views] for name, views in scene.regions.items()
            },
        }
        fresh = {block: name for block, name in self._used.items() if block not in self._held}
        self._held = self._used
        sizes = [(name, len(block)) for block, name in fresh.items()]
        return frame({"sizes": sizes, "scene": header | {"seq": seq, "took": took}, **parts}, list(fresh))

    def _view(self, view: View, scene: Scene) -> list[Any]:
        words = self._part(replace(view, layers=[], gesture=None), scene.span)
        if not view.layers:
            return [words]
        # Layouts go apart from traces, so that a new range of an axis does not send every trace's style again.
        traces = {"traces": [layer.traces for layer in view.layers], "gesture": view.gesture}
        layouts = {"layouts": [{"layout": layer.layout, "paced": layer.paced} for layer in view.layers]}
        return [words, *(self._part(each, scene.span, scene.rough) for each in (traces, layouts))]

    def _block(self, content: bytes) -> int:
        if content not in self._used:
            self._count += content not in self._held
            self._used[content] = self._held.get(content, self._count)
        return self._used[content]

    def _part(self, value: Any, span: tuple[int, int] | None = None, rough: bool = False) -> list[Any]:
        """The name of its JSON, then each array's item size, columns, first epoch and blocks."""
        arrays: list[list[int]] = []

        def set_aside(value: Any) -> Any:
            if isinstance(value, np.generic):
                return value.item()
            array, first = value.within(span) if isinstance(value, EpochRows) else (value, 0)
            single = array.dtype == np.float32 or (
                rough and array.dtype == np.float64 and _fits_single(array)
            )
            size = 1 if array.dtype == np.uint8 else 4 if single else 8
            raw = array.astype(SENT_AS[size], copy=False).tobytes()
            arrays.append(listed := [size, array.shape[1] if array.ndim == 2 else 0, first])
            for at in range(0, len(raw), BLOCK):
                listed.append(self._block(raw[at : at + BLOCK]))
            return {"array": len(arrays) - 1, "table": isinstance(value, EpochRows)}

        return [self._block(msgspec.json.encode(value, enc_hook=set_aside)), *arrays]
