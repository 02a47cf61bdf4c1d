"""Trained policies in files that need neither PyTorch nor pickle.

A policy file is a NumPy .npz archive. It holds `version`, and `weight_0`, `bias_0`, `weight_1`...
for linear layers with a ReLU between them. A weight's shape is (outputs, inputs), and the last
layer gives each action's preference.
"""

import io
import os
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacenv._files import replacing
from pacenv.agents.base import Actions, Envs, solo_batch
from pacenv.constants import ACTIONS

VERSION = 1
MAX_UNPACKED_BYTES = 1 << 25
_HIDDEN_VALUES = 1 << 24  # At most this many are computed at once, however wide a layer is.

type Layer = tuple[NDArray[np.float32], NDArray[np.float32]]


def _checked(layers: Iterable[tuple[ArrayLike, ArrayLike]]) -> list[Layer]:
    checked: list[Layer] = []
    for i, pair in enumerate(layers):
        weight, bias = (np.asarray(array, np.float32) for array in pair)
        if weight.ndim != 2 or bias.shape != weight.shape[:1]:
            raise ValueError(f"layer {i} has weight {weight.shape} and bias {bias.shape}")
        if checked and weight.shape[1] != len(checked[-1][1]):
            raise ValueError(f"layer {i} does not take the outputs of layer {i - 1}")
        if not (np.isfinite(weight).all() and np.isfinite(bias).all()):
            raise ValueError(f"layer {i} holds numbers that are not finite")
        checked.append((weight, bias))
    if not checked or len(checked[-1][1]) != len(ACTIONS):
        raise ValueError(f"the last layer must have {len(ACTIONS)} outputs")
    return checked


def save_policy(
    path: str | os.PathLike[str], layers: Iterable[tuple[ArrayLike, ArrayLike]]
) -> None:
    """Writes a network as a policy file. A reader never finds it half written.

    Args:
        path: The file, which is replaced if it exists.
        layers: A (weight, bias) pair for each linear layer, in shapes (outputs, inputs) and
            (outputs,). A ReLU stands between layers, and the last has 5 outputs.

    Raises:
        ValueError: The layers do not fit together, or hold numbers that are not finite.

    Example::

        save_policy("policy.npz", [(np.zeros((5, 64)), np.zeros(5))])
    """
    arrays: dict[str, Any] = {"version": VERSION}
    for i, (weight, bias) in enumerate(_checked(layers)):
        arrays |= {f"weight_{i}": weight, f"bias_{i}": bias}
    with replacing(Path(path)) as scratch, scratch.open("wb") as file:
        np.savez(file, **arrays)


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    """Never unpacks more than the archive's directory declares, as `numpy.load` would."""
    member = archive.getinfo(f"{name}.npy")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{name} is not packed as NumPy packs arrays")
    with archive.open(member) as file:
        array = np.lib.format.read_array(io.BytesIO(file.read(member.file_size)))
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} does not hold numbers")
    return array


def _load(file: BinaryIO) -> list[Layer]:
    limit = max(MAX_UNPACKED_BYTES, 2 * os.fstat(file.fileno()).st_size)
    with zipfile.ZipFile(file) as archive:
        if "version.npy" not in archive.namelist():
            raise ValueError("it is not a policy file, such as the policy.npz of examples/ppo.py")
        if (size := sum(member.file_size for member in archive.infolist())) > limit:
            raise ValueError(
                f"it unpacks to {size:,} bytes, and the limit is {MAX_UNPACKED_BYTES:,} or twice "
                "the file's size; save it without compression"
            )
        if not np.array_equal(_read_array(archive, "version"), VERSION):
            raise ValueError("its format version is unknown; a later pacenv may have made it")
        return _checked(
            (_read_array(archive, f"weight_{i}"), _read_array(archive, f"bias_{i}"))
            for i in range(len(archive.infolist()) // 2)  # Besides the version.
        )


class Policy:
    """Takes the action that the network in a policy file prefers.

    Args:
        path: A file from `save_policy`.
        envs: The batch that it will play.

    Raises:
        ValueError: The file is damaged or too large, or is for other observations.
    """

    def __init__(self, path: str | os.PathLike[str], envs: Envs) -> None:
        solo_batch(envs, "a policy")
        with Path(path).open("rb") as file:
            try:
                self._layers = _load(file)
            except Exception as error:  # A damaged archive raises errors of a dozen kinds.
                cause = str(error) or "it is damaged"
                raise ValueError(f"cannot use {os.fspath(path)} as a policy: {cause}") from error
        inputs, shape = self._layers[0][0].shape[1], envs.single_observation_space.shape or ()
        if inputs != np.prod(shape):
            raise ValueError(
                f"{os.fspath(path)} takes {inputs} inputs, but observations have the shape "
                f"{shape}: it was trained on another game or obs_type"
            )
        self._games_at_once = max(1, _HIDDEN_VALUES // max(len(bias) for _, bias in self._layers))

    def __call__(self, observations: NDArray[Any]) -> Actions:
        """Returns an action for each observation."""
        return np.asarray(self._preferences(observations).argmax(axis=1))

    def choose(self, observations: NDArray[Any]) -> tuple[Actions, NDArray[np.float32]]:
        """Returns the actions, and the softmax of the network's outputs in shape (games, 5)."""
        preferences = self._preferences(observations)
        odds = np.exp(preferences - preferences.max(axis=1, keepdims=True))
        return preferences.argmax(axis=1), odds / odds.sum(axis=1, keepdims=True)

    def _preferences(self, observations: NDArray[Any]) -> NDArray[np.float32]:
        inputs, size = observations.reshape(len(observations), -1), self._games_at_once
        return np.concatenate(
            [self._forward(inputs[first : first + size]) for first in range(0, len(inputs), size)]
        )

    def _forward(self, values: NDArray[Any]) -> NDArray[np.float32]:
        *hidden, (last_weight, last_bias) = self._layers
        for weight, bias in hidden:
            values = values @ weight.T
            values += bias  # In place, because large temporaries cost page faults.
            np.maximum(values, 0, out=values)
        return np.asarray(values @ last_weight.T + last_bias)
