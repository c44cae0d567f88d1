"""Keeps a key that was meant for one question from answering the next."""

from typing import Final

# Shorter than anyone takes to read a new hand, and longer than a double tap or a key's repeat.
READING_SECONDS: Final = 0.25


class TypeAheadGuard:
    def __init__(self, seconds: float = READING_SECONDS) -> None:
        self._seconds = seconds
        self._subject: object = object()
        self._opens_at = 0.0

    def shown(self, subject: object, now: float) -> None:
        if subject != self._subject:
            self._subject, self._opens_at = subject, now + self._seconds

    def admits(self, pressed_at: float) -> bool:
        """Whether a key pressed at that time can be a reply to the question on screen."""
        if pressed_at >= self._opens_at:
            return True
        # A key that is held down, or hammered, keeps the gate shut until it stops.
        self._opens_at = max(self._opens_at, pressed_at + self._seconds / 2)
        return False
