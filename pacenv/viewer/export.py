"""Writes a stretch of a timeline as a GIF or MP4, or one moment of it as a PNG."""

import contextlib
import math
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import pygame

from pacenv._files import replacing
from pacenv.constants import FRAMES_PER_SECOND
from pacenv.viewer import INSTALL_HINT
from pacenv.viewer.mosaic import Mosaic, size_of
from pacenv.viewer.scene import COLUMN_PX, Scene, View
from pacenv.viewer.timeline import Timeline

_GIF_FPS = 20  # A GIF's delays are hundredths of a second.
_PALETTE_SAMPLES = 40
_MOST_PIXELS_ACROSS = 8192


def export(timeline: Timeline, view: View, path: Path, span: range, scale: int) -> None:
    """`span` is in frames. The suffix of `path` names the format; a PNG shows the last frame."""
    screens = timeline.moment().screens
    side = math.ceil(math.sqrt(len(screens)))
    width, height = Mosaic(len(screens), size_of(screens), side, scale).size
    if max(width, height) > _MOST_PIXELS_ACROSS:
        raise ValueError(f"{width}×{height} pixels are too many; choose a smaller scale")
    surface, scene = pygame.Surface((width + COLUMN_PX * view.panel, height)), Scene()

    def picture(time: int) -> bytes:
        timeline.seek(time)
        scene.draw(surface, timeline, view)
        return pygame.image.tobytes(surface, "RGB")

    with replacing(path) as scratch:
        if path.suffix.lower() == ".png":
            picture(span[-1])
            with scratch.open("wb") as file:
                pygame.image.save(surface, file, "png")
        else:
            write = _write_gif if path.suffix.lower() == ".gif" else _write_mp4
            write(picture, surface.size, span, scratch)


def _write_mp4(
    picture: Callable[[int], bytes], size: tuple[int, int], span: range, path: Path
) -> None:
    encoding = ["-c:v", "libx264", "-preset", "veryfast", "-crf", "18", "-pix_fmt", "yuv420p"]
    arguments = [*encoding, "-movflags", "+faststart", "-f", "mp4", f"file:{path}"]
    _run_ffmpeg(picture, size, span, FRAMES_PER_SECOND, arguments, "MP4")


def _write_gif(
    picture: Callable[[int], bytes], size: tuple[int, int], span: range, path: Path
) -> None:
    """Takes the palette from a sample first, so that no pass has to keep all frames in memory."""
    times = span[:: FRAMES_PER_SECOND // _GIF_FPS]
    sample = times[:: max(1, len(times) // _PALETTE_SAMPLES)]
    with tempfile.TemporaryDirectory() as folder:
        palette = ["-f", "image2", "-update", "1", f"file:{folder}/palette.png"]
        _run_ffmpeg(picture, size, sample, _GIF_FPS, ["-vf", "palettegen", *palette], None)
        painting = ["-i", palette[-1], "-lavfi", "paletteuse=dither=none:diff_mode=rectangle"]
        _run_ffmpeg(picture, size, times, _GIF_FPS, [*painting, "-f", "gif", f"file:{path}"], "GIF")


def _run_ffmpeg(
    picture: Callable[[int], bytes],
    size: tuple[int, int],
    times: range,
    fps: int,
    arguments: Sequence[str],
    progress_label: str | None,
) -> None:
    try:
        from imageio_ffmpeg import get_ffmpeg_exe
        from tqdm import tqdm

        program = get_ffmpeg_exe()
    except ImportError, RuntimeError:
        raise ImportError(f"GIF and MP4 need imageio-ffmpeg and tqdm; {INSTALL_HINT}") from None
    source = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{size[0]}x{size[1]}", "-r", f"{fps}"]
    command = [program, "-v", "error", "-y", *source, "-i", "pipe:", *arguments]
    with tqdm(times, progress_label, unit="frame", disable=not progress_label) as progress:
        _feed(command, map(picture, progress))


def _feed(command: list[str], pictures: Iterable[bytes]) -> None:
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        # A broken pipe means that it has stopped, and its log says why.
        with (
            contextlib.suppress(BrokenPipeError),
            subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log) as process,
        ):
            assert process.stdin
            process.stdin.writelines(pictures)
        if process.returncode:
            log.seek(0)
            raise OSError(f"ffmpeg failed: {log.readline().strip()}")
