"""First lessons: the game by dealt hands, and then the table's rules of thumb."""

from blackjack.flows.lessons.course import lessons

__all__ = ["lessons"]
