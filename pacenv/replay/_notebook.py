"""Pictures as an animation that Jupyter shows without scripts or files."""

import base64
import html
import io
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

REPORT_HINT = "install the report extra: pip install 'pacenv[report]'"


def animation_html(pictures: Iterable[NDArray[np.uint8]], seconds_each: float, caption: str) -> str:
    """An HTML figure with the RGB pictures as a GIF. Without Pillow, it says what to install."""
    caption = html.escape(caption)
    try:
        from PIL import Image
    except ImportError:
        return f"<p>{caption} To see it, {html.escape(REPORT_HINT)}</p>"
    exact = Image.Quantize.MEDIANCUT  # The default changes even the screen's few colours.
    first, *rest = (Image.fromarray(picture).quantize(method=exact) for picture in pictures)
    # A GIF counts hundredths of a second. Rounding the running time keeps the pace right.
    times = np.round(100 * seconds_each * np.arange(len(rest) + 1))
    milliseconds = [*(10 * np.diff(times)).tolist(), 2000]
    gif = io.BytesIO()
    first.save(gif, "GIF", save_all=True, append_images=rest, duration=milliseconds, loop=0)
    return (
        f'<figure><img src="data:image/gif;base64,{base64.b64encode(gif.getvalue()).decode()}" '
        f'alt="{caption}" width="{2 * first.width}" style="image-rendering: pixelated">'
        f"<figcaption>{caption}</figcaption></figure>"
    )
