"""Each rule of thumb, tried on a hand that is dealt for it."""

from collections.abc import Iterable
from functools import partial
from random import Random
from typing import Final

from blackjack.engine import Act, Insure, Rules
from blackjack.engine.cards import DECK, TEN, VALUE
from blackjack.flows.coaching import advice
from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.lessons.classroom import Classroom
from blackjack.flows.steps import Flow, Option, work
from blackjack.odds.chart.cells import columns
from blackjack.strategies.judging import CHART, choice_of
from blackjack.text.thumbs import dealers_way, money_for, outcome_words, over_hands, thumb_words
from blackjack.text.wording import count_of
from blackjack.training.practice import stack_of
from blackjack.training.questions import Cell, cards_for
from blackjack.training.rules_of_thumb import Listed, RulesOfThumb

_TO_THE_LIST: Final = Option("t", "list", "The list")
_THINKING: Final = "The coach is thinking…"


def trials(style: ConsoleStyle, rules: Rules, found: RulesOfThumb) -> Iterable[Flow[None]]:
    yield _introduce(Classroom(style, rules, "Rules of thumb", (), _TO_THE_LIST), rules, found)
    for number, listed in enumerate(found.listed, start=1):
        row, label = listed.example
        cell = Cell(row, next(column for column in columns(rules) if column.label == label))
        cards = cards_for(rules, cell, Random(number))
        # Standing low pays when the dealer busts, so the example shows that. Other hands are left to chance.
        ten = next(card for card in DECK if VALUE[card] == TEN and card not in cards)
        stack = stack_of(rules, cards, [ten] * (listed.thumb.action == "stand"))
        title = f"Rule {number} of {len(found.listed)}"
        yield _try(Classroom(style, rules, title, stack, _TO_THE_LIST, seed=number), rules, listed)


def _introduce(room: Classroom, rules: Rules, found: RulesOfThumb) -> Flow[None]:
    yield from room.enter()
    if rules.turn_order == "rotation":
        yield from room.tell(
            "What follows is for your first turn with a hand. After that the dealer's turns give his hand "
            "away, so ask for a hint with ?. Every figure assumes the best play from then on."
        )
    yield from room.tell(
        f"How should you play? You could copy the dealer: {dealers_way(rules)}. "
        f"On average you would {outcome_words(rules, found.dealers_way)} {over_hands(rules)}."
    )
    yield from room.tell(
        f"A big chart gives the best play for every hand, but {count_of(len(found.listed), 'rule')} of thumb "
        f"will get you {found.share:.0%} of what it saves. Where no rule fits, copy the dealer. "
        '"Against" means the card that he shows'
        + ", or his total if he shows two" * (rules.hole_card == "expose")
        + "."
    )


def _try(room: Classroom, rules: Rules, listed: Listed) -> Flow[None]:
    rule, right = thumb_words(rules, listed.thumb), listed.thumb.action
    saves = f"saves you {money_for(rules, listed.saving)} {over_hands(rules)}"
    yield from room.enter()
    yield from room.deal()
    for _ in range(listed.thumb.cards - 2):
        yield from room.do(Act(0, "hit"))

    text = f"The rule: {rule}. Try it on this hand."
    while (chose := choice_of(command := (yield from _ask(room, text, right)))) != right:
        text = f"Not quite. {(yield from _why(room, chose))} The rule: {rule}. {room.press(right)}."
    why = yield from _why(room, None)
    yield from room.do(command)

    text = f"Right. {why} Now play on as you see fit, or ask for a hint with ?."
    played_on = bool(room.view.turn)
    while room.view.turn:
        suggested = yield from work(partial(CHART.choice, room.view), _THINKING)
        yield from room.do((yield from _ask(room, text, suggested)))
        text = "Play on, or ask for a hint with ?."
    won = sum(hand.net_cents or 0 for hand in room.view.seats[0].hands) > 0
    moral = "It will not always win, but" if won else "No play always wins, but"
    yield from room.tell(f"Right. {why} " * (not played_on) + f"{moral} on average the rule {saves}.")


def _ask(room: Classroom, text: str, suggested: str) -> Flow[Act | Insure]:
    return room.ask(text, suggested, advice=partial(advice, room.view, CHART))


def _why(room: Classroom, other: str | None) -> Flow[str]:
    view = room.view

    def explain() -> str:
        from blackjack.text.coach import plain_reason, verdict_on  # loads Numba

        return plain_reason(verdict_on(view), other)

    return work(explain, _THINKING)
