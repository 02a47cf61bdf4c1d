"""A batch's info, which is a dict of arrays, as the dict for each game that the adapters return."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, overload

import numpy as np

type Info = dict[str, Any]
type Columns = Mapping[str, Any]


@functools.cache
def _own_keys(keys: tuple[str, ...]) -> list[str]:
    """Those that a single environment has too: neither masks nor the results before a reset."""
    return [key for key in keys if not key.startswith(("_", "final_"))]


def info_of(columns: Columns, slot: int) -> Info:
    """What a single environment's info would be."""
    info: Info = {}
    for key in _own_keys(tuple(columns)):
        if key == "events":
            info[key] = info_of(columns[key], slot)
        else:
            info[key] = (
                columns[key][slot].copy() if key == "death_tile" else columns[key].item(slot)
            )
    return info


class InfoMaker:
    """Makes `info_of` every slot, each with the `constants` too.

    Few numbers change in a step, and copying a dict is much faster than building one. So it keeps
    the last dicts, updates those numbers, and returns copies.
    """

    def __init__(self, constants: Info | None = None) -> None:
        self._constants = constants or {}
        self._numbers: Info = {}
        self._templates: list[Info] = []
        self._events: InfoMaker | None = None

    def __call__(self, columns: Columns) -> list[Info]:
        numbers = {key: columns[key] for key in _own_keys(tuple(columns))}
        events, tiles = numbers.pop("events", None), numbers.pop("death_tile", None)
        if numbers.keys() != self._numbers.keys():
            rows = zip(*(column.tolist() for column in numbers.values()), strict=True)
            self._templates = [dict(zip(numbers, r, strict=True)) | self._constants for r in rows]
            self._numbers = numbers
        templates = self._templates
        for key, column in numbers.items():
            changed = (column != self._numbers[key]).nonzero()[0]
            for slot, value in zip(changed.tolist(), column[changed].tolist(), strict=True):
                templates[slot][key] = value
        self._numbers = numbers

        infos = list(map(dict.copy, templates))
        if events is not None:
            self._events = self._events or InfoMaker()
            for info, counts in zip(infos, self._events(events), strict=True):
                info["events"] = counts
        if tiles is not None:
            for info, tile in zip(infos, np.array(tiles), strict=True):
                info["death_tile"] = tile
        return infos


class LazyInfos(Sequence[Info]):
    """A step's dict for each game, made when first read. Those of `endings` are given."""

    def __init__(self, maker: InfoMaker, columns: Columns, endings: dict[int, Info]) -> None:
        self._maker = maker
        self._columns = columns
        self._endings = endings
        self._all: list[Info] | None = None

    def __len__(self) -> int:
        return len(self._columns["score"])

    @overload
    def __getitem__(self, index: int) -> Info: ...
    @overload
    def __getitem__(self, index: slice) -> list[Info]: ...
    def __getitem__(self, index: int | slice) -> Info | list[Info]:
        if self._all is None and not isinstance(index, slice) and index in self._endings:
            return self._endings[index]
        return self._as_list()[index]

    def __setitem__(self, index: int, info: Info) -> None:
        self._as_list()[index] = info

    def __iter__(self) -> Iterator[Info]:
        return iter(self._as_list())

    def __eq__(self, other: object) -> bool:
        return self._as_list() == other

    def __repr__(self) -> str:
        return repr(self._as_list())

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self._as_list(),)

    def copy(self) -> list[Info]:
        return self._as_list().copy()

    def _as_list(self) -> list[Info]:
        if self._all is None:
            self._all = self._maker(self._columns)
            for slot, info in self._endings.items():
                self._all[slot] = info
        return self._all
