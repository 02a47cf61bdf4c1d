"""Writes a stretch of a timeline as a GIF or MP4, or one moment of it as a PNG."""

import contextlib
import math
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import pygame
from tqdm import tqdm

from pacenv._files import replacing
from pacenv.constants import FRAMES_PER_SECOND
from pacenv.viewer import INSTALL_HINT
from pacenv.viewer.mosaic import Mosaic, size_of
from pacenv.viewer.scene import Scene, picture_size
from pacenv.viewer.session import GAME_OVER_FRAMES, Interlude, Session
from pacenv.viewer.timeline import Timeline
from pacenv.viewer.view import View

_GIF_FPS = 20  # A GIF's delays are hundredths of a second.
_PALETTE_SAMPLES = 40
_MOST_PIXELS_ACROSS = 8192

type _Shot = tuple[int, Interlude | None]
"""A frame of the film: the timeline's time, and what is shown over it."""

type _Draw = Callable[[_Shot], pygame.Surface]


def export(timeline: Timeline, view: View, path: Path, span: range, scale: int) -> None:
    """`span` is in frames. The suffix of `path` names the format; a PNG shows the last frame."""
    screen = size_of(timeline.core.view(timeline.snapshots()[:1], "rgb"))
    mosaic = Mosaic(timeline.count, screen, math.ceil(math.sqrt(timeline.count)), scale)
    width, height = picture_size(mosaic.size, timeline, view)
    if max(width, height) > _MOST_PIXELS_ACROSS:
        raise ValueError(f"{width}×{height} pixels are too many; choose a smaller scale")
    surface, scene = pygame.Surface((width, height)), Scene()

    def draw(shot: _Shot) -> pygame.Surface:
        timeline.seek(shot[0])
        scene.draw(surface, timeline, view, shot[1])
        return surface

    with replacing(path) as scratch:
        if path.suffix.lower() == ".png":
            with scratch.open("wb") as file:
                pygame.image.save(draw((span[-1], None)), file, "png")
        else:
            write = _write_gif if path.suffix.lower() == ".gif" else _write_mp4
            write(draw, _shots(timeline, view, span), scratch)


def _shots(timeline: Timeline, view: View, span: range) -> list[_Shot]:
    """What the window would show at normal speed, with its pauses at deaths and between games."""
    session = Session(lambda: timeline, view, steering=False)
    session.seek(span[0])
    shots: list[_Shot] = [(timeline.time, None)]
    while session.interlude or timeline.time < span[-1]:
        session.tick()
        shots.append((timeline.time, session.interlude))
    if any(timeline.just_ended("over", slot) for slot in range(timeline.count)):
        if timeline.count > 1:  # A mosaic has no pauses, but its last result must be read too.
            return shots + shots[-1:] * GAME_OVER_FRAMES
        shots[-1] = (timeline.time, session.ending())
    return shots


def _write_mp4(draw: _Draw, shots: list[_Shot], path: Path) -> None:
    encoding = ["-c:v", "libx264", "-preset", "veryfast", "-crf", "18", "-pix_fmt", "yuv420p"]
    arguments = [*encoding, "-movflags", "+faststart", "-f", "mp4", f"file:{path}"]
    _run_ffmpeg(draw, shots, FRAMES_PER_SECOND, arguments, "MP4")


def _write_gif(draw: _Draw, shots: list[_Shot], path: Path) -> None:
    """Takes the palette from a sample first, so that no pass has to keep all frames in memory."""
    shots = shots[:: FRAMES_PER_SECOND // _GIF_FPS]
    sample = shots[:: max(1, len(shots) // _PALETTE_SAMPLES)]
    with tempfile.TemporaryDirectory() as folder:
        palette = ["-f", "image2", "-update", "1", f"file:{folder}/palette.png"]
        _run_ffmpeg(draw, sample, _GIF_FPS, ["-vf", "palettegen", *palette], None)
        painting = ["-i", palette[-1], "-lavfi", "paletteuse=dither=none:diff_mode=rectangle"]
        _run_ffmpeg(draw, shots, _GIF_FPS, [*painting, "-f", "gif", f"file:{path}"], "GIF")


def _run_ffmpeg(
    draw: _Draw, shots: list[_Shot], fps: int, arguments: Sequence[str], progress_label: str | None
) -> None:
    try:
        from imageio_ffmpeg import get_ffmpeg_exe

        program = get_ffmpeg_exe()
    except ImportError, RuntimeError:
        raise ImportError(f"GIF and MP4 need imageio-ffmpeg; {INSTALL_HINT}") from None
    width, height = draw(shots[0]).size
    source = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{width}x{height}", "-r", f"{fps}"]
    command = [program, "-v", "error", "-y", *source, "-i", "pipe:", *arguments]
    with tqdm(shots, progress_label, unit="frame", disable=not progress_label) as progress:
        _feed(command, (pygame.image.tobytes(draw(shot), "RGB") for shot in progress))


def _feed(command: list[str], pictures: Iterable[bytes]) -> None:
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        # A broken pipe means that it has stopped, and its log says why.
        with (
            contextlib.suppress(BrokenPipeError),
            subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log) as process,
        ):
            assert process.stdin
            try:
                process.stdin.writelines(pictures)
            except KeyboardInterrupt:  # Or it could write on after its file has been removed.
                process.kill()
                process.wait()
                raise
        if process.returncode:
            log.seek(0)
            raise OSError(f"ffmpeg failed: {log.readline().strip()}")
