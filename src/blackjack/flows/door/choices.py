"""What the parts behind the front door share: the console, the logs, and the rules and player in hand."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from blackjack.engine import Player, Rules
from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.menus import Part, numbered, pick
from blackjack.flows.steps import Flow, Option
from blackjack.history.folder import LogFolder
from blackjack.rulebook import PRESETS, load_rules, words
from blackjack.settings import Aids, Setup, load_settings, remember, with_bots

if TYPE_CHECKING:
    from blackjack.counting.bet_plans import BetPlan
    from blackjack.planning.requests import Answers


class Choices:
    def __init__(self, style: ConsoleStyle, logs: LogFolder, logged: bool) -> None:
        self.style, self.logs, self.logged = style, logs, logged
        self.player: str | None = None  # who is training
        self.plan_answers: Answers | None = None
        self._rules: Rules | None = None
        self._picked = False

    @property
    def rules(self) -> Rules:
        """Those of the last set-up, until others are picked."""
        if self._rules is None:
            self._rules = setup.rules if (setup := load_settings().setup) else load_rules()
        return self._rules

    def try_rules(self, rules: Rules) -> None:
        """The next set-up does not take them."""
        self._rules = rules

    def suggest_rules(self, rules: Rules) -> None:
        """Tries them, unless the user has picked others."""
        if not self._picked:
            self._rules = rules

    def follow_set_up(self) -> None:
        self._picked = False
        self._rules = self.player = None

    def lay_table(self, name: str, plan: "BetPlan") -> None:
        """For the drills, and for the next set-up."""
        self._rules = plan.rules
        aids = replace(setup.aids if (setup := load_settings().setup) else Aids(), count=plan.system)
        alone = Setup(plan.rules, (Player(name, plan.bankroll_cents),), aids=aids)
        remember(setup=with_bots(alone, ["chart"] * plan.others))

    def rules_entry(self) -> dict[Option, Part]:
        about = ", ".join(words.headline(self.rules)[:-1])
        return {Option("u", "rules", "Use other rules", about=f"now {about}"): self._pick_rules}

    def _pick_rules(self) -> Flow[None]:
        presets = {
            numbered(place, words.preset_title(name), words.ABOUT[name]): load_rules(name)
            for place, name in enumerate(PRESETS)
        }
        if (setup := load_settings().setup) and setup.rules not in presets.values():
            presets[Option("y", "yours", "Your own", about=", ".join(words.headline(setup.rules)))] = (
                setup.rules
            )
        self._rules = yield from pick("Which rules?", presets, self.rules)
        self._picked = True
