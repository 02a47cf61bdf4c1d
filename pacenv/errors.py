"""The exceptions that pacenv adds to Python's and Gymnasium's."""


class MazeError(ValueError):
    """A maze's text cannot be played. The message has the place and the cause.

    Attributes:
        line: Where the fault is in the text, counted from 1.
        column: The same.
    """

    def __init__(self, message: str, line: int, column: int) -> None:
        super().__init__(message, line, column)
        self.line, self.column = line, column

    def __str__(self) -> str:
        return str(self.args[0])
