class Refusal(Exception):
    """An action was refused and changed nothing.

    The message tells the player why, in their language; the code is stable, for programs.
    """

    def __init__(self, code: str, message: str, **details: object) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.details = details
