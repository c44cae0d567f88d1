"""The bot that plays a match to finish first. See docs/rival.md."""

from collections.abc import Mapping
from typing import Final, TypeVar, cast

from msgspec.structs import replace

from blackjack.engine import Action, View, laws
from blackjack.engine.money import CHIP
from blackjack.odds.match.standings import in_last_round
from blackjack.strategies.bots import Bot, PerfectBot
from blackjack.strategies.judging import gains_in
from blackjack.strategies.pacing import paced_bet, raise_is_enough

SAME_CHANCE: Final = 1e-6

_Choice = TypeVar("_Choice")


class RivalBot(Bot):
    """Bets and plays for the chance of finishing first. Outside a match it bets the minimum."""

    def bet(self, view: View, seat: int) -> int:
        if not view.match:
            return super().bet(view, seat)
        if not in_last_round(view):
            return paced_bet(view, seat).cents
        from blackjack.odds.match.first_place import bet_chances

        return best_bet(bet_chances(view, seat))

    def insure(self, view: View, seat: int) -> bool:
        return best_choice(view) == "insure" if in_last_round(view) else PerfectBot().insure(view, seat)

    def act(self, view: View, seat: int) -> Action:
        if in_last_round(view):
            return cast(Action, best_choice(view))
        if view.match and raise_is_enough(view, seat):  # a further stake would risk more than it could gain
            view = replace(view, legal=tuple(each for each in view.legal if not laws.added_stake(each, CHIP)))
        return PerfectBot().act(view, seat)


def likeliest(chances: Mapping[_Choice, float]) -> list[_Choice]:
    best = max(chances.values())
    return [choice for choice, chance in chances.items() if chance >= best - SAME_CHANCE]


def best_bet(chances: Mapping[int, float]) -> int:
    return min(likeliest(chances))


def best_choice(view: View) -> str:
    """In the last round: an action, "insure" or "decline". Between equal chances, the money decides."""
    from blackjack.odds.match.first_place import choice_chances

    tied = likeliest(choice_chances(view))
    return max(tied, key=gains_in(view).__getitem__) if len(tied) > 1 else tied[0]
