"""The casino test: whole shoes at a full table, with no totals, no count, and no marks until the end."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import count
from math import ceil
from typing import Final, TypeVar

from msgspec.structs import replace
from rich.console import Group
from rich.text import Text

from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.bets import Wager
from blackjack.engine import Act, Insure, Refused, Rules, View
from blackjack.engine.cards import HIDDEN
from blackjack.engine.money import format_money
from blackjack.flows.decisions import decision_question, read_decision
from blackjack.flows.drills.bets import OUT, pupils_judge, read_wager
from blackjack.flows.drills.counting import LAST_LOOK, ask_count
from blackjack.flows.drills.pupil import Pupil
from blackjack.flows.menus import pause
from blackjack.flows.steps import (
    Bare,
    Flow,
    Leaving,
    Option,
    Page,
    Question,
    Scene,
    Show,
    Sweep,
    ask,
    choose,
    confirm,
    default,
    work,
)
from blackjack.reports.casino import plan_page, result_page
from blackjack.reports.tray import tray_picture
from blackjack.strategies.judging import choice_of
from blackjack.text import wording
from blackjack.text.bet_coach import wager_words
from blackjack.text.glyphs import card_names
from blackjack.text.lines import Say
from blackjack.training.exam import Exam
from blackjack.training.exam_price import FEWEST_PRICED, price, verdict, weakest
from blackjack.training.exam_shoes import CARDS_A_ROUND, rounds_in, shoes_for, telling_seed
from blackjack.training.eye import swept, tray_share
from blackjack.training.full_table import FullTable
from blackjack.training.kept_plans import no_plan_words
from blackjack.training.progress import Sitting

_TITLE: Final = "The casino test"
_SHORT, _FULL = 33, 120  # rounds, with some to spare over what a price and a pass take
_THINKING: Final = 6  # seconds a round
_CHECKS_APART: Final = (2, 5)  # rounds
_TRAY_ROWS: Final = 10  # line by line
_BRIEFING: Final = (
    "For the test the table is full, and you sit last, with no totals and no count. "
    "Bet by the plan (60x2 is two spots) and play by the count. "
    "You are asked for the count now and then, and told nothing until the end. Quit at any time to be marked."
)

T = TypeVar("T")


class CasinoTest:
    def __init__(self, pupil: Pupil, seconds_a_card: float) -> None:
        self._pupil, self._seconds = pupil, seconds_a_card
        self._last: Wager | None = None
        self.exam: Exam | None = None
        self.result: Page | None = None

    def run(self, plan: BetPlan | None, system: str, shoes: int | None = None) -> Flow[None]:
        """A test that is left early is marked as far as it went."""
        pupil = self._pupil
        judge = yield from pupils_judge(pupil, plan, system)
        lent = (
            []
            if plan
            else [Text(f"{no_plan_words(pupil.progress.name)} So this test goes by a usual one.\n", "yellow")]
        )
        yield Page(_TITLE, Group(*lent, plan_page(judge), Text(f"\n{_BRIEFING}")))
        shoes = yield from self._length(shoes, judge.plan.rules)
        self.exam = exam = Exam(judge)
        yield Bare()
        with suppress(Leaving):
            for exam.shoe in range(shoes):
                yield from self._shoe(exam, f"Shoe {exam.shoe + 1} of {shoes}")
        yield from self.mark()
        if self.result:
            yield from pause(pupil.style, "Close")

    def _length(self, shoes: int | None, rules: Rules) -> Flow[int]:
        def words(shoes: int) -> str:
            minutes = rounds_in(rules, shoes) * (CARDS_A_ROUND * self._seconds + _THINKING) / 60
            return f"{wording.count_of(shoes, 'shoe')}, about {wording.count_of(ceil(minutes), 'minute')}"

        usual, short = shoes or shoes_for(rules, _FULL), shoes_for(rules, _SHORT)
        shorter = (Option("s", "short", f"Short test: {words(short)}"),) * (not shoes)
        text = f"{words(usual)}, with the plan out of sight."
        chosen = yield from choose(Question(text, shorter, default("go", "Go"), subject="ready"))
        return short if chosen in shorter else usual

    def mark(self) -> Flow[None]:
        """Shows the result and keeps it, once."""
        if self.result or not ((exam := self.exam) and exam.counts):
            return
        priced = price(exam)
        title = f"{_TITLE}: the result of {wording.count_of(len(exam.counts), 'round')}"
        self.result = Page(title, result_page(exam, priced, self._pupil.style.cards))
        win, left = round(priced.win), round(priced.win - priced.cost)
        sitting = Sitting(
            date.today(), len(exam.counts), win, win - left, verdict(exam, priced), weakest(exam, priced)
        )
        try:
            if sitting.rounds >= FEWEST_PRICED:
                self._pupil.progress.record_sitting(sitting)
        except Refused as refusal:
            self.result = replace(self.result, body=Group(Text(refusal.message, "red"), self.result.body))
        yield self.result

    def _shoe(self, exam: Exam, title: str) -> Flow[None]:
        chance, system = self._pupil.chance, exam.judge.system
        table = FullTable(
            exam.judge, self._pupil.progress.name, telling_seed(exam.judge, exam.counts, chance)
        )
        start = wording.count_text(system.running(table.view().shoe.unseen))
        yield Scene(table.view(), (Say(f"{title}. The count starts from {start}.", "notice"),), title)
        check_at = chance.randint(*_CHECKS_APART)
        for played in count():
            view = swept(table.view())
            over = bool(played) and (view.shoe.shuffle_due or view.shoe.ran_out)
            if played and not (over or self._pupil.style.one_key):
                yield Page("", tray_picture(tray_share(view), view.rules.decks, _TRAY_ROWS))
            if over or played == check_at:
                check_at += chance.randint(*_CHECKS_APART)
                yield from self._check(exam, view, with_true=system.balanced and not over)
            if over:
                return
            yield from self._round(exam, table)

    def _check(self, exam: Exam, view: View, with_true: bool) -> Flow[None]:
        subject = exam.shoe, view.round
        running = yield from self._unless_stopped(
            partial(ask_count, "The running count?", ("running", subject))
        )
        true = None
        if with_true:
            true = yield from self._unless_stopped(partial(ask_count, "The true count?", ("true", subject)))
        exam.check(view, running, true)

    def _round(self, exam: Exam, table: FullTable) -> Flow[None]:
        view = table.view()
        wager = yield from self._unless_stopped(partial(self._bet, table))
        exam.bet(view, wager)
        self._last, frames = wager, table.deal(wager)
        while True:
            frames += yield from work(table.others_play, "")
            yield from self._show(Show(view := table.view(), frames, self._seconds))
            if not view.turn:
                break
            command = yield from self._unless_stopped(partial(self._decision, table))
            yield from work(partial(exam.play, view, choice_of(command)), "")
            frames = table.do(command)
        table.restake()
        yield from self._show(Sweep(swept(table.view()), LAST_LOOK * self._seconds))

    def _bet(self, table: FullTable) -> Flow[Wager]:
        view, last = table.view(), self._last
        usual = None
        if last:
            usual = (
                default(
                    f"{format_money(last.cents)}x{last.spots}".removesuffix("x1"), f"Bet {wager_words(last)}"
                )
                if last.spots
                else OUT
            )
        question = Question("Your bet?", (OUT,), usual, "money", table.seat, ("bet", view.step))

        def read(answer: str) -> Wager:
            wager = read_wager(question, view.rules, view.seats[table.seat].chips_cents, answer)
            table.check_room(wager)
            return wager

        return ask(question, read)

    def _decision(self, table: FullTable) -> Flow[Act | Insure]:
        view, style = table.view(), self._pupil.style.cards
        assert view.turn is not None
        seat = view.seats[view.turn.seat]
        hand, owner = seat.hands[view.turn.hand], wording.hand_owner(seat, view.turn.hand)
        question = decision_question(view, style)
        if view.phase == "play":
            question = replace(question, text=f"{owner}, your play?")
        dealer = card_names((card for card in view.dealer.cards if card != HIDDEN), style)
        question = replace(
            question, detail=f"{owner} holds {card_names(hand.cards, style)} against {dealer}."
        )

        def read(answer: str) -> Act | Insure:
            command = read_decision(view, question, answer)
            if isinstance(command, Act) and command.action not in view.legal:
                raise Refused("illegal_action", f"This hand cannot {command.action}.")
            return command

        return ask(question, read)

    def _unless_stopped(self, step: Callable[[], Flow[T]]) -> Flow[T]:
        """One stray key must not end a test."""
        while True:
            try:
                return (yield from step())
            except Leaving:
                yield from self._ask_to_stop()

    def _show(self, step: Show | Sweep) -> Flow[None]:
        try:
            yield step
        except Leaving:
            yield from self._ask_to_stop()

    def _ask_to_stop(self) -> Flow[None]:
        if not self._pupil.style.one_key or (
            yield from confirm("End the test here, and mark it?", False, subject="stop")
        ):
            raise Leaving
