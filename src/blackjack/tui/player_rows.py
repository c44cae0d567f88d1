"""The players on the set-up form. There is always an empty row to type the next name into."""

from itertools import count
from typing import Final

from rich.cells import cell_len
from textual.containers import Container, Horizontal
from textual.suggester import SuggestFromList
from textual.widgets import Input, Static

from blackjack.engine import Player, Rules
from blackjack.engine.money import format_money
from blackjack.engine.players import MAX_SEATS, name_key
from blackjack.flows import seating
from blackjack.settings import Setup
from blackjack.strategies.kinds import KINDS, bot_name
from blackjack.tui.fields import Link, Picker, entry

_ROOM_FOR_REGULARS: Final = 62  # columns


class PlayerRow(Horizontal):
    """A person has a name to type, and a bot a kind to pick."""

    def __init__(self, player: Player, kind: str | None, serial: int) -> None:
        kinds = [(bot_name(each, ()), each) for each in dict.fromkeys([*KINDS, kind or "chart"])]
        self.who = Picker(kinds, kind) if kind else entry(player.name)
        self.who.add_class("name")
        self.money_field = entry(format_money(player.money_cents), classes="money")
        self.suggested = self.money_field.value  # it follows the name and the rules, until typed over
        self._name_was = self.who.value
        remove = Link("×", f"remove_player({serial})")
        super().__init__(self.who, self.money_field, remove, id=f"player-{serial}")
        self.set_class(self.is_empty, "empty")

    def take_new_name(self) -> bool:
        """Whether it has changed since the last call. A field also reports the value that it opens with."""
        before, self._name_was = self._name_was, self.who.value
        return before != self._name_was

    @property
    def person(self) -> str:
        return self.who.value.strip() if isinstance(self.who, Input) else ""

    @property
    def is_empty(self) -> bool:
        return not self.who.value.strip()


class PlayerRows(Container):
    def __init__(self, setup: Setup, regulars: seating.Regulars) -> None:
        self._regulars, self._rules, self._serials = regulars, setup.rules, count()
        self._suggester = SuggestFromList([each.name for each in regulars.values()], case_sensitive=False)
        self.rows = [self._row(each, setup.bots.get(each.name)) for each in setup.players]
        self.rows += [self._row(self._nobody(), None)] * (len(self.rows) < MAX_SEATS)
        super().__init__(*self.rows)

    @property
    def taken(self) -> list[PlayerRow]:
        return [row for row in self.rows if not row.is_empty]

    async def add(self, name: str = "", kind: str | None = None) -> PlayerRow:
        """It goes before the empty row. The caller has checked that a seat is free."""
        row, place = self._row(Player(name, self._brings(name)), kind), len(self.rows)
        while place and self.rows[place - 1].is_empty:
            place -= 1
        self.rows.insert(place, row)
        await self.mount(row, before=place if place < len(self.children) else None)
        await self.tidy()
        return row

    async def drop(self, serial: int) -> None:
        self.rows = [row for row in self.rows if row.id != f"player-{serial}"]
        await self.query(f"#player-{serial}").remove()
        await self.tidy()

    async def tidy(self) -> None:
        """Follows what has been typed: the empty row, and the money that each name brings."""
        for row in [row for row in self.rows if row.is_empty and not row.has_focus_within][::-1]:
            if len(self.rows) > MAX_SEATS or row is not self.rows[-1]:
                self.rows.remove(row)
                await row.remove()
        if len(self.rows) < MAX_SEATS and not (self.rows and self.rows[-1].is_empty):
            self.rows.append(self._row(self._nobody(), None))
            await self.mount(self.rows[-1])
        for row in self.rows:
            row.set_class(row.is_empty, "empty")

    def suggest_money(self, rules: Rules, only: PlayerRow | None = None) -> None:
        self._rules = rules
        for row in [only] if only else self.rows:
            if row.money_field.value == row.suggested:
                row.money_field.value = row.suggested = format_money(self._brings(row.person))

    def regulars_line(self) -> list[Static | Link]:
        """Buttons for those who are not at the table, as many as fit."""
        seated, room = {name_key(row.person) for row in self.rows}, _ROOM_FOR_REGULARS
        links: list[Static | Link] = []
        for place, (key, regular) in enumerate(self._regulars.items()):
            label = seating.purse_words(regular, self._rules)
            if key not in seated and (room := room - cell_len(label) - 3) >= 0:
                links.append(Link(label, f"add_regular({place})"))
        return [Static("Regulars"), *links] if links else []

    def _brings(self, name: str) -> int:
        return seating.brings(name, self._regulars, self._rules)

    def _nobody(self) -> Player:
        return Player("", self._brings(""))

    def _row(self, player: Player, kind: str | None) -> PlayerRow:
        row = PlayerRow(player, kind, next(self._serials))
        if isinstance(row.who, Input):
            row.who.suggester, row.who.placeholder = self._suggester, "type another name"
        return row
