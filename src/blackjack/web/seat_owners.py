"""Whose each seat is. A name and its money belong to a token for the life of the table."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from blackjack.engine import Join, Refused, View, laws
from blackjack.engine.money import MAX_MONEY
from blackjack.engine.players import MAX_SEATS, MOST_FORMER, Player, check_name, check_player, name_key
from blackjack.engine.view import worth
from blackjack.protocol.handler import Handler
from blackjack.protocol.socket_messages import Absence, Departure, HeldBy, Standing
from blackjack.web.seats_file import Balance, SeatsFile, SeatsRecord
from blackjack.web.tokens import digest


def standings(view: View, record: SeatsRecord, bots: Iterable[str]) -> dict[str, Standing]:
    """Everyone who has had a seat, by `name_key`. Where the log and the record differ, the log is right."""
    bot_keys, with_token = set(map(name_key, bots)), set(map(name_key, record.seats.values()))

    def held_by(key: str, rounds: int) -> HeldBy:
        if key in bot_keys:
            return "bot"
        if key in with_token:
            return "token"
        return "name" if key in record.reserved and not rounds else "nobody"

    found = {}
    for at, seat in enumerate((*view.seats, *view.former)):
        key = name_key(seat.name)
        earlier = record.purses[key].net_cents if key in record.purses else 0
        found[key] = Standing(
            name=seat.name,
            seat=at if seat.seated else None,
            departure=None if seat.seated else record.departures.get(key, "left"),
            money_cents=worth(seat),
            can_go_on=laws.may_play(view.rules, worth(seat)),
            net_cents=earlier + seat.net_cents,
            earlier_net_cents=earlier,
            held_by=held_by(key, seat.rounds),
        )
    for key, balance in record.purses.items():
        if key not in found:
            found[key] = Standing(
                name=balance.name,
                seat=None,
                departure=record.departures.get(key, "left"),
                money_cents=balance.money_cents,
                can_go_on=laws.may_play(view.rules, balance.money_cents),
                net_cents=balance.net_cents,
                earlier_net_cents=balance.net_cents,
                held_by=held_by(key, 0),
            )
    return found


def carry_over(
    file: SeatsFile, closed: View, bots: Iterable[str], logs: tuple[Path | None, Path | None]
) -> None:
    """Takes the players of a closed table, with their money and totals, to the one that follows it.

    `logs` are those of the two.
    """
    purses = [
        (key, Balance(each.name, each.money_cents, 0 if closed.match else each.net_cents))
        for key, each in standings(closed, file.record, bots).items()
        if each.held_by in ("token", "nobody")
    ]
    # The latest come first. As within a game, the oldest is forgotten, but first one who has no total.
    while len(purses) > MAX_SEATS + MOST_FORMER:
        purses.remove(min(reversed(purses[MAX_SEATS:]), key=lambda each: bool(each[1].net_cents)))
    file.record.purses = dict(purses)
    file.record.reserved.clear()
    file.record.away.clear()
    old, log = logs
    file.record.earlier_logs = [*file.record.earlier_logs, old.name] if old and not closed.match else []
    file.follow(log, keep_old=False)


class SeatOwners:
    def __init__(self, handler: Handler, file: SeatsFile) -> None:
        self._handler, self.file = handler, file
        if file.record.version == 1:  # which reserved every seat that had no token
            file.record.version = 2
            self.reserve()

    def everyone(self) -> dict[str, Standing]:
        game = self._handler.game
        return standings(game.view(), self.file.record, game.bots)

    def named(self, name: str) -> Standing | None:
        return self.everyone().get(name_key(name.strip()))

    def held_with(self, token: str) -> Standing | None:
        name = self.file.record.seats.get(digest(token))
        return self.named(name) if name else None

    def seat_of(self, token: str, view: View) -> int | None:
        """Every move asks this, so it does without the standings."""
        key = name_key(self.file.record.seats.get(digest(token), ""))
        return next(
            (at for at, each in enumerate(view.seats) if each.seated and name_key(each.name) == key), None
        )

    def reserve(self) -> None:
        """Keeps each seat that has no token for the first to join under its name."""
        free = (each for each in self.everyone().values() if each.held_by == "nobody")
        self.file.record.reserved = {name_key(each.name) for each in free if each.seat is not None}
        self.file.save()

    def start_afresh(self) -> None:
        """For a table that the host has put in place of the last, which keeps its own seats."""
        self.file.record = SeatsRecord(code=self.file.record.code, port=self.file.record.port)
        self.file.follow(self._handler.game.log_path, keep_old=True)
        self.reserve()

    def admit(self, player: Player, token: str) -> Join | None:
        """Checks that the token may sit under that name. Gives the command to seat it, if one is needed."""
        name = check_name(check_player(player).name, self._handler.game.bots)
        known = self.named(name)
        self.check_unused(token, known)
        if known is None:
            return Join(name, player.money_cents)
        if known.held_by != "name" and self.held_with(token) is None:
            advice = "If that is you, ask the host for a code. If not, choose another name."
            raise Refused("name_held", f"{known.name} already plays at this table. {advice}")
        if known.seat is not None:
            return None
        return Join(known.name, min(max(known.money_cents, player.money_cents), MAX_MONEY))

    def check_unused(self, token: str, but_by: Standing | None) -> None:
        if (holder := self.held_with(token)) and holder != but_by:
            raise Refused("bad_token", f"That token is {holder.name}'s. Each player needs one of their own.")

    def give(self, name: str, token: str) -> None:
        """Makes the token the only way to the name."""
        record, key = self.file.record, name_key(name)
        if record.seats.get(digest(token)) == name:
            return
        known = self.everyone().keys() - {key}  # the table forgets those who left long ago
        others = {each: holder for each, holder in record.seats.items() if name_key(holder) in known}
        changed = replace(record, seats=others | {digest(token): name}, reserved=record.reserved - {key})
        if others != record.seats or key in record.reserved:
            self.file.revoke(changed)
        else:
            self.file.record = changed
            self.file.save()

    def note_departure(self, name: str, why: Departure) -> None:
        record, known = self.file.record, self.everyone()
        record.departures = {key: each for key, each in record.departures.items() if key in known}
        record.departures[name_key(name)] = why
        record.away.pop(name_key(name), None)
        self.file.save()

    def absence(self, name: str) -> Absence | None:
        away = self.file.record.away
        return away.get(name_key(name)) if away else None

    def note_absence(self, name: str, why: Absence | None) -> None:
        """With no reason, they are waited for again."""
        if why != self.absence(name):
            others = {key: each for key, each in self.file.record.away.items() if key != name_key(name)}
            self.file.record.away = others | ({name_key(name): why} if why else {})
            self.file.save()

    def logs(self) -> list[Path]:
        """Of all the games that the players' running totals come from."""
        log = self._handler.game.log_path
        return (
            [*(log.with_name(Path(each).name) for each in self.file.record.earlier_logs), log] if log else []
        )
