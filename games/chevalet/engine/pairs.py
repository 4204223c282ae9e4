from typing import TypeVar

T = TypeVar("T")


def with_seat(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    """Return the pair, with another value for this seat."""
    return (pair[0], value) if seat else (value, pair[1])
