"""Maze files, the maze option and the generator. The format is tested in tests/c/test_maze.c."""

import hashlib
import pickle
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

from pacenv import MazeError, mazes, munchkin_mazes

SAMPLE = Path(__file__).parent / "data" / "maze.txt"
DOTLESS = "####\n#  #\n####\n"


def test_the_stored_sample_opens():
    assert mazes.load(SAMPLE) == SAMPLE.read_text()


@pytest.mark.parametrize(("mark", "line_end"), [("", "\r\n"), ("", "\r"), ("\ufeff", "\n")])
def test_a_file_loads_alike_however_it_was_saved(tmp_path, mark, line_end):
    path = tmp_path / "maze.txt"
    path.write_bytes((mark + mazes.ARCADE.replace("\n", line_end)).encode())
    assert mazes.load(path) == mazes.ARCADE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (mazes.ARCADE.replace("o", "x").encode(), "line 4, column 2: unknown character 'x'"),
        (DOTLESS.encode(), "line 1, column 1: the maze has no dots"),
        (b"", "line 1, column 1: the maze is empty"),
        (mazes.ARCADE.encode("utf-16"), "not UTF-8"),
        (b"#" * 100_000, "the maze is too large: a file has at most 65536 bytes"),
    ],
    ids=["character", "dots", "empty", "encoding", "size"],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, message):
    path = tmp_path / "bad.txt"
    path.write_bytes(content)
    with pytest.raises(MazeError, match=f"bad.txt: {message}"):
        mazes.load(path)


@pytest.mark.parametrize("module", [mazes, munchkin_mazes])
def test_an_error_keeps_its_place_when_labelled_and_pickled(tmp_path, module):
    good = module.generate(0)
    lines = [f"\t{line}" for line in good.splitlines()]
    lines[2] = f"{lines[2][:4]}x{lines[2][5:]}"
    bad, path = "\n".join(["", *lines]), tmp_path / "bad.txt"
    path.write_text(bad)
    for call, argument, label in [
        (module.check, bad, ""),
        (module.load, path, f"{path}: "),
        (module.resolve, [good, bad], "maze[1]: "),
    ]:
        with pytest.raises(MazeError) as raised:
            call(argument)
        error = pickle.loads(pickle.dumps(raised.value))
        assert (error.line, error.column) == (4, 5)
        assert str(error).startswith(f"{label}line 4, column 5: ")


def test_a_berkeley_layout_loads_with_a_ragged_row_and_blank_lines(tmp_path):
    path = tmp_path / "mine.lay"
    path.write_text("%%%%%%\n%P.o2% \n\n%.%%1%\n%%%%%%%")
    assert mazes.resolve(str(path)) == mazes.resolve(path.read_text()) == [path.read_text()]


def test_a_maze_that_is_too_large_is_told_its_size_and_the_limit():
    with pytest.raises(MazeError, match=r"too large.*37 columns and 40 rows.*28 columns and 31"):
        mazes.check(("%" * 37 + "\n") * 40)


@pytest.mark.parametrize("module", [mazes, munchkin_mazes])
def test_a_list_that_is_too_long_is_refused_before_any_of_it_is_read(module):
    for many in (["no such file"] * 65_536, np.broadcast_to("no such file", 10**12)):
        with pytest.raises(ValueError, match="at most 65535 mazes"):
            module.resolve(many)


def test_check_takes_only_playable_text():
    mazes.check(mazes.ARCADE)
    with pytest.raises(ValueError, match="line 2, column 2: unknown character"):
        mazes.check("##\n#\0\n")
    with pytest.raises(TypeError, match="load"):
        mazes.check(SAMPLE)


def test_the_option_takes_names_texts_paths_and_lists():
    sample = SAMPLE.read_text()
    assert mazes.resolve("arcade") == [mazes.ARCADE]
    assert mazes.resolve(sample) == mazes.resolve(SAMPLE) == mazes.resolve(str(SAMPLE)) == [sample]
    assert mazes.resolve(np.array(sample)) == mazes.resolve(np.array([sample])) == [sample]
    assert mazes.resolve(("arcade", SAMPLE, sample)) == [mazes.ARCADE, sample, sample]


@pytest.mark.parametrize(
    ("maze", "error", "message"),
    [
        ("classic", ValueError, "maze must be 'arcade'.*no file 'classic'"),
        (Path("missing.txt"), FileNotFoundError, "missing.txt"),
        ("", ValueError, "the maze is empty"),
        (mazes.ARCADE.replace("\n", ""), ValueError, "lines of a maze in one string"),
        (mazes.ARCADE.splitlines(), ValueError, "lines of a maze in one string"),
        (["arcade", DOTLESS], ValueError, r"maze\[1\]: line 1, column 1: .*no dots"),
        ([], ValueError, "empty list"),
        (7, TypeError, "got int"),
        (b"arcade", TypeError, "got bytes"),
        ([["arcade"]], TypeError, r"maze\[0\].*got list"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_bad_option_is_explained(maze, error, message):
    with pytest.raises(error, match=message):
        mazes.resolve(maze)


def corridors_of(text):
    tiles = np.array([list(line) for line in text.splitlines()])
    floor = ~np.isin(tiles, ["#", "-"])
    row, col = np.argwhere(tiles == "-")[0]
    floor[row + 1 : row + 4, col - 2 : col + 4] = False  # The house.
    return floor


def test_generated_mazes_are_distinct_symmetric_connected_and_without_dead_ends():
    texts = [mazes.generate(seed) for seed in range(300)]
    assert len(set(texts)) == len(texts)
    for text in texts:
        mazes.check(text)
        assert all(line == line[::-1] for line in text.splitlines())
        assert text.count("o") == 4
        floor = corridors_of(text)
        assert floor.shape == (31, 28)
        assert ndimage.label(floor)[1] == 1
        exits = sum(np.roll(floor, by, axis) for by in (-1, 1) for axis in (0, 1))
        assert exits[floor].min() == 2
        assert not ndimage.binary_erosion(floor, np.ones((2, 2))).any()  # No open squares.


def test_a_seed_always_gives_the_same_maze():
    texts = "".join(mazes.generate(seed) for seed in [*range(100), np.int64(7), 2**100])
    assert hashlib.sha256(texts.encode()).hexdigest()[:16] == "9b733d78051a035b"


@pytest.mark.parametrize(("seed", "error"), [(-1, ValueError), (0.5, TypeError), (None, TypeError)])
def test_a_bad_seed_is_refused(seed, error):
    with pytest.raises(error, match="seed"):
        mazes.generate(seed)
