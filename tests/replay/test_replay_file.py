"""The stored format of replays, and what its reader makes of bad files."""

import gzip
import json
import random
import tracemalloc
from pathlib import Path

import pytest

from pacenv import replay
from pacenv.replay import _file

# Never record these again: they must open in every release.
DATA = Path(__file__).parents[1] / "data"
SEEDED, FROM_SNAPSHOT = DATA / "arcade-v1.replay", DATA / "munchkin-v1.replay"


def parts(path):
    line, letters = gzip.decompress(path.read_bytes()).removesuffix(b"\n").split(b"\n", 1)
    return json.loads(line), letters


def pack(header, letters=b"ULL"):
    return gzip.compress(json.dumps(header).encode() + b"\n" + letters + b"\n", 1)


@pytest.mark.parametrize(
    ("path", "steps", "score"),
    [(SEEDED, 1396, 9200), (FROM_SNAPSHOT, 712, 18)],
    ids=["arcade", "munchkin"],
)
def test_the_stored_samples_open_and_reproduce(path, steps, score, tmp_path):
    replay.save(replay.load(path), tmp_path / "again.replay")
    for game in map(replay.load, (path, tmp_path / "again.replay")):
        assert (len(game.actions), game.outcome()["score"]) == (steps, score)
        assert game.reproduces()


@pytest.mark.parametrize("path", sorted(DATA.glob("*.replay")), ids=lambda path: path.stem)
def test_a_stored_file_reproduces_and_is_saved_in_its_own_version(path, tmp_path):
    old = replay.load(path)
    assert old.reproduces()
    replay.save(old, tmp_path / "again.replay")
    assert parts(tmp_path / "again.replay") == parts(path)


@pytest.mark.parametrize("name", ["revived-blinky", "revived-blinky-generated-maze"])
def test_version_2_is_played_by_the_corrected_rule(name):
    header, letters = parts(DATA / f"{name}.replay")
    assert not _file.decode(pack(header | {"version": 2}, letters)).reproduces()


def test_actions_that_the_last_snapshot_does_not_count_are_not_played(monkeypatch):
    header, letters = parts(SEEDED)
    longer = _file.decode(pack(header, letters + b"-" * 100_000))
    monkeypatch.delattr("pacenv.env.SingleEnv.rollout")
    assert not longer.reproduces()


def test_every_truncation_is_noticed():
    content = SEEDED.read_bytes()
    for length in range(2, len(content)):
        with pytest.raises(ValueError, match="truncated"):
            _file.decode(content[:length])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a pacenv replay"),
        (gzip.compress(b"stick,level\n"), "not a pacenv replay"),
        (gzip.compress(b"[" * 100_000), "not a pacenv replay"),
        (gzip.compress(b"\xff\xfe\xfd"), "not a pacenv replay"),
        (pack({"format": "pacenv-replay", "version": 3}), "later pacenv"),
        (pack({"format": "pacenv-replay", "version": 1}), "lacks 'game'"),
        (SEEDED.read_bytes() * 2, "other data follows"),
        (SEEDED.read_bytes()[:-8] + bytes(8), "damaged"),
        (pack(parts(SEEDED)[0], b"UP"), "letters of -URLD"),
        (pack(parts(SEEDED)[0], b"UU\nU"), "as many actions each"),
        (pack(parts(SEEDED)[0], b"U\nU"), "damaged: .*action"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_named_with_its_fault(content, cause, tmp_path):
    (tmp_path / "bad.replay").write_bytes(content)
    with pytest.raises(ValueError, match=rf"bad\.replay: .*{cause}"):
        replay.load(tmp_path / "bad.replay")


def test_a_maze_is_never_taken_for_a_path():
    header, _ = parts(SEEDED)
    header["game_options"]["maze"] = [str(DATA / "maze.txt")]
    with pytest.raises(ValueError, match="damaged"):
        _file.decode(pack(header))


def test_a_game_cannot_begin_after_its_end():
    header, _ = parts(SEEDED)
    with pytest.raises(ValueError, match="has ended"):
        _file.decode(pack(header | {"seed": None, "start": header["end"]}))


def test_a_bomb_is_not_unpacked():
    bomb = gzip.compress(bytes(6 * _file.MAX_FRAMES), 1)
    tracemalloc.start()
    with pytest.raises(ValueError, match="unpack to at most"):
        _file.decode(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * _file.MAX_FRAMES


def test_the_limit_counts_frames():
    header, _ = parts(SEEDED)
    header["options"]["frameskip"] = 250
    assert len(_file.decode(pack(header, b"-" * 40_000)).actions) == 40_000
    with pytest.raises(ValueError, match="at most 10,000,000 frames"):
        _file.decode(pack(header, b"-" * 40_001))


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "game.replay"
    path.write_text("old")

    def full_disk(descriptor):
        raise OSError("no space")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        replay.save(replay.load(SEEDED), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


JUNK = [
    None,
    True,
    -1,
    0,
    1,
    3,
    255,
    2**64,
    0.5,
    float("nan"),
    "",
    "x",
    "\0",
    "\ud800",
    "\x1b[2J\n",
]
JUNK += [[], [[]], [1], [None], ["x"], ["arcade"] * 4, ["player"] * 4, {}, {"x": 1}, "human", "ab"]


def mutate(header, dice):
    """Replaces, adds or removes an entry, or changes a character of a text."""
    holder = dice.choice([header, header["options"], header["game_options"]])
    key = dice.choice(list(holder) if dice.random() < 0.9 else ["render_mode", "copy", "\n"])
    if isinstance(holder.get(key), list) and dice.random() < 0.5:
        holder, key = holder[key], 0
    if isinstance(holder, dict) and dice.random() < 0.1:
        holder.pop(key, None)
    elif isinstance(text := holder[key] if key == 0 else holder.get(key), str) and len(text) > 99:
        place = dice.randrange(len(text))
        holder[key] = text[:place] + dice.choice("0123456789abcdef#. ") + text[place + 1 :]
    else:
        holder[key] = dice.choice(JUNK)


def refusal_of(content):
    """Requires a one-line refusal, or a replay that can be played and saved. The fuzzer calls this.

    Plain text is packed first, since few changes to a packed file get past its checksum.
    """
    try:
        game = _file.decode(content if content[:1] == b"\x1f" else gzip.compress(content, 0))
    except ValueError as error:
        refusal = str(error)
        assert refusal.isprintable()
        assert len(refusal) < 1000
        return refusal
    assert _file.decode(_file.encode(game)).reproduces() == game.reproduces()
    return None


@pytest.mark.parametrize("path", [SEEDED, FROM_SNAPSHOT], ids=["arcade", "munchkin"])
def test_a_mutated_file_is_refused_in_one_line_or_can_be_played(path, rounds=300):
    dice, refusals = random.Random(0), 0
    for _ in range(rounds):
        header, letters = parts(path)
        mutate(header, dice)
        refusals += refusal_of(pack(header, letters)) is not None
    assert 0 < refusals < rounds
