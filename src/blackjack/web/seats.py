"""Which client holds which seat."""

import sys
import time
from typing import Final

from blackjack.engine import Join, Leave, Refused, View
from blackjack.engine.players import MAX_SEATS, Player, check_name, check_player, name_key
from blackjack.protocol.handler import Handler
from blackjack.web.clients import Client
from blackjack.web.keys import Keys, digest

ABANDONED_SECONDS: Final = 120
_MOST_PLAYERS: Final = 100  # over a table's life; the view lists them all


class Seats:
    def __init__(self, handler: Handler, keys: Keys, clients: set[Client]) -> None:
        self._handler, self._keys, self._clients = handler, keys, clients
        self._opened_at = time.monotonic()
        self._last_seen: dict[str, float] = {}

    def of(self, client: Client) -> int | None:
        name, seats = self._keys.seats.get(client.token), self._handler.game.view().seats
        return next((at for at, seat in enumerate(seats) if seat.seated and seat.name == name), None)

    def unclaimed(self) -> set[str]:
        """The names of seats that were set up ahead, and that no token holds yet."""
        return self._people(self._handler.game.view()) - set(self._keys.seats.values())

    def claim(self, client: Client, token: str) -> str:
        """Gives the seat's name."""
        name = self._keys.seats.get(digest(token))
        if name is None or name not in self._people(self._handler.game.view()):
            raise Refused("bad_token", "That token holds no seat at this table. Join again.")
        client.token = digest(token)
        return name

    def join(self, request: Join) -> str:
        """Gives the seat's token. A seat that is unclaimed, or abandoned by a player who may have lost the
        token, goes to whoever asks for its name."""
        view = self._handler.game.view()
        name = check_player(Player(request.name, request.money_cents)).name
        check_name(name, self._handler.game.bots)
        seated, abandoned = self._people(view), self._abandoned(view)
        namesake = next((each for each in seated if name_key(each) == name_key(name)), None)
        if namesake is None:
            self._make_room(view, abandoned)
            self._handler.carry_out(request)
        elif namesake not in self.unclaimed() | abandoned:
            advice = f"If it is yours, close its page and try again in {ABANDONED_SECONDS // 60} minutes."
            raise Refused("bad_name", f"The name {name} is taken. {advice}")
        self._keys.seats = {
            token: each for token, each in self._keys.seats.items() if each in seated - {namesake}
        }
        token = self._keys.issue(namesake or name)
        self.save()
        return token

    def parted(self, client: Client) -> None:
        if client.token in self._keys.seats:
            self._last_seen = {
                token: when for token, when in self._last_seen.items() if token in self._keys.seats
            }
            self._last_seen[client.token] = time.monotonic()

    def void_all(self) -> None:
        self._keys.seats.clear()
        self.save()

    def save(self) -> None:
        try:
            self._keys.save(self._handler.game.log_path)
        except OSError as error:
            print(f"blackjack: seats will not outlast this server: {error}", file=sys.stderr)

    def _make_room(self, view: View, abandoned: set[str]) -> None:
        if len(view.former) >= _MOST_PLAYERS:
            raise Refused("table_full", f"{_MOST_PLAYERS} players have left this table. Open a new one.")
        if abandoned and view.phase == "between" and sum(seat.seated for seat in view.seats) == MAX_SEATS:
            self._handler.carry_out(
                Leave(next(at for at, seat in enumerate(view.seats) if seat.name in abandoned))
            )

    def _abandoned(self, view: View) -> set[str]:
        connected, long_ago = {client.token for client in self._clients}, time.monotonic() - ABANDONED_SECONDS
        return self._people(view) & {
            name
            for token, name in self._keys.seats.items()
            if token not in connected and self._last_seen.get(token, self._opened_at) <= long_ago
        }

    def _people(self, view: View) -> set[str]:
        return {view.seats[at].name for at in self._handler.game.people(view)}
