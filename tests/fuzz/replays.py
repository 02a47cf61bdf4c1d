"""The atheris target for replay files. Its last argument is the corpus directory."""

import gzip
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pacenv"]):
    from test_replay_file import FROM_SNAPSHOT, SEEDED, refusal_of

for sample in (SEEDED, FROM_SNAPSHOT):
    Path(sys.argv[-1], sample.name).write_bytes(sample.read_bytes())
    Path(sys.argv[-1], sample.stem).write_bytes(gzip.decompress(sample.read_bytes()))

atheris.Setup(sys.argv, refusal_of)
atheris.Fuzz()
