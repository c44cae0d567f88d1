"""The harness that turns what a bot says into a legal command."""

from blackjack.engine import Act, Bet, Buy, Command, Insure, Leave, Ready, Refused, SitOut, View, laws
from blackjack.engine.errors import quoted
from blackjack.engine.money import CHIP
from blackjack.engine.view import with_wallet
from blackjack.strategies.bots import Bot
from blackjack.strategies.kinds import describe_error


class Harness:
    """A bot that raises or breaks a rule stands on what it holds, and leaves when the round is over."""

    def __init__(self, name: str, bot: Bot, kind: str = "") -> None:
        self.name, self.kind = name, kind
        self.fault = ""
        self._bot = bot
        self._shopped_after = -1

    def command(self, view: View, seat: int) -> Command:
        if not self.fault:
            try:
                return self._ask(view, seat)
            except Refused as refusal:
                self.fault = refusal.message
            except (Exception, SystemExit) as error:
                self.fault = f"It raised {describe_error(error)}"
        return (view.phase != "between" and idle_command(view, seat)) or Leave(seat)

    def _ask(self, view: View, seat: int) -> Command:
        bot, me = self._bot, view.seats[seat]
        if view.phase == "between" and not view.match:
            if self._shopped_after == view.round:
                return Ready(seat)
            self._shopped_after, cents = view.round, bot.buy(view, seat)
            if type(cents) is not int or not 0 <= cents <= me.money_cents:
                raise _illegal("buy", cents, f"It has {me.money_cents:,} cents.")
            return Buy(seat, cents) if cents else Ready(seat)
        if view.phase in ("between", "bet"):
            cents = bot.bet(view, seat)
            fault = (
                laws.why_not_bet(view.rules, cents, me.chips_cents)
                if type(cents) is int
                else "A bet is in whole cents."
            )
            if fault:
                raise _illegal("bet", cents, fault)
            return (Ready if view.match else Bet)(seat, cents)
        if view.phase == "insurance":
            return Insure(seat, bool(bot.insure(view, seat)))
        view = with_wallet(view)
        if (action := bot.act(view, seat)) not in view.legal:
            raise _illegal("act", action, f"The legal actions were {', '.join(view.legal)}.")
        return Act(seat, view.legal[view.legal.index(action)], buy=True)


def idle_command(view: View, seat: int) -> Command | None:
    """What is done for a player who does nothing, where the table cannot go on without. It risks least."""
    if view.match and view.phase == "between":
        return Ready(seat, view.rules.min_bet * CHIP)
    idle: dict[str, Command] = {
        "bet": SitOut(seat),
        "insurance": Insure(seat, False),
        "play": Act(seat, "stand"),
    }
    return idle.get(view.phase)


def _illegal(method: str, answer: object, reason: str) -> Refused:
    shown = quoted(answer) if isinstance(answer, str) else quoted(answer)[1:-1]
    return Refused("illegal_action", f"Its {method} method gave {shown}. {reason}")
