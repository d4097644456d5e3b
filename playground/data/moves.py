"""Points moved by hand, as offsets from where the data puts them. So a moved point still answers to Noise."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.data.dataset import Dataset
from playground.errors import InputError

MAX_MOVES = 50  # as many as a link's value has room for


class Move(NamedTuple):
    """A point's latest move is the one that counts. Its earlier ones are there to go back to."""

    id: int
    offset: tuple[float, ...]  # for each feature


def offsets(data: Dataset, moves: tuple[Move, ...]) -> Floats:
    """A row for each point. A move whose point is not in `data` waits until it is."""
    shifts = np.zeros_like(data.X, dtype=float)
    for move in moves:
        if len(move.offset) == data.X.shape[1]:
            shifts[data.ids == move.id] = move.offset
    return shifts


def moved(data: Dataset, moves: tuple[Move, ...]) -> Dataset:
    return replace(data, X=data.X + offsets(data, moves))


def with_move(moves: tuple[Move, ...], new: Move) -> tuple[Move, ...]:
    """When there is no room, the oldest move that no longer counts gives way."""
    moves = (*moves, new)
    if len(moves) <= MAX_MOVES:
        return moves
    latest = {move.id: at for at, move in enumerate(moves)}
    for at, move in enumerate(moves):
        if latest[move.id] != at:
            return moves[:at] + moves[at + 1 :]
    raise InputError(f"At most {MAX_MOVES} points can be moved. To move more, choose Place points.")
