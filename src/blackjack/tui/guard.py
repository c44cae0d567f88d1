"""Keeps a key that was meant for one question from answering the next."""

from typing import Final

# Shorter than anyone takes to read a new hand, and longer than a double tap.
READING_SECONDS: Final = 0.25


class TypeAheadGuard:
    """Terminals do not say when a key is let go, so a held key has to be told by its rhythm: a first repeat
    within three reading times, and then one within every half."""

    def __init__(self, seconds: float = READING_SECONDS) -> None:
        self._seconds = seconds
        self._subject: object = None
        self._opens_at = 0.0
        self._last_key, self._last_pressed = "", 0.0
        self._answered = False

    def shown(self, subject: object, now: float) -> None:
        """A question with no subject is open at once."""
        if subject != self._subject:
            self._subject, self._answered = subject, False
            self._opens_at = 0 if subject is None else now + self._seconds

    def press(self, key: str, pressed_at: float) -> float | None:
        """None if the key is no reply to the question on screen. Otherwise how long to wait before taking
        it, which `still_stands` must then confirm."""
        may_be_held = key == self._last_key and pressed_at - self._last_pressed < 3 * self._seconds
        repeating = may_be_held and pressed_at - self._last_pressed < self._seconds / 2
        self._last_key, self._last_pressed = key, pressed_at
        if self._answered or self._subject is None:
            return 0
        if pressed_at < self._opens_at or repeating:
            return None
        self._answered = not may_be_held
        return self._seconds / 2 if may_be_held else 0

    def still_stands(self, pressed_at: float) -> bool:
        return self._last_pressed == pressed_at
