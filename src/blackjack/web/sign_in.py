"""The ways into a seat: joining under a name, and a code from the host."""

from collections.abc import Callable

from blackjack.engine import Buy, Player, Refused
from blackjack.engine.errors import quoted
from blackjack.engine.players import check_name
from blackjack.protocol.handler import Handler
from blackjack.protocol.socket_messages import CodeReply, Recover, Standing, TakeSeat
from blackjack.strategies.bots import usual_buy_in
from blackjack.web import terminal
from blackjack.web.clients import Client
from blackjack.web.codes import CODE_SECONDS, Codes
from blackjack.web.seat_owners import SeatOwners
from blackjack.web.tokens import new_secret


class SignIn:
    def __init__(self, handler: Handler, owners: SeatOwners, reopen: Callable[[], None]) -> None:
        """`reopen` puts a new table in place of one that has closed."""
        self._handler, self._owners, self._reopen = handler, owners, reopen
        self._codes = Codes()
        self._asked_for: set[str] = set()  # names that the host has been told of

    def join(self, client: Client, request: TakeSeat, key: str) -> str:
        """Gives the token. The same request can be sent again, and gives the same."""
        me, known = self._owners.held_with(client.token), self._owners.named(request.name)
        if me and me != known and me.seat is not None:
            raise Refused("forbidden", "You have a seat already.")
        token = client.token if me and me == known else request.token or new_secret()
        try:
            command = self._owners.admit(Player(request.name, request.money_cents), token)
        except Refused as refusal:
            if known and refusal.code == "name_held" and known.name not in self._asked_for:
                self._asked_for.add(name := known.name)
                terminal.mention(f"Someone asks for {name}'s seat. If it is {name}, type: code {name}")
            raise
        if command:
            if self._handler.game.view().phase == "closed":
                self._reopen()
            self._handler.do(command, key=key)
        self._owners.give((player := self.find(request.name)).name, token)
        if command and request.buy_in and player.seat is not None:
            view = self._handler.game.view()
            if cents := usual_buy_in(view.rules, view.seats[player.seat].money_cents):
                self._handler.do(Buy(player.seat, cents))
        return token

    def recover(self, request: Recover) -> str:
        """Gives the new token."""
        player, token = self.find(request.name), request.token or new_secret()
        self._owners.check_unused(token, player)
        if self._owners.held_with(token) is None:  # or this is the same request again
            self._codes.check(player.name, request.code)
            self._owners.give(player.name, token)
            self._codes.use_up(player.name)
            self._asked_for.discard(player.name)
            terminal.mention(f"{player.name} has used the code.")
        return token

    def issue_code(self, name: str) -> CodeReply:
        if (player := self.find(name)).held_by == "bot":
            raise Refused("bad_name", f"{player.name} is a bot, and its seat is its own.")
        return CodeReply(name=player.name, code=self._codes.issue(player.name), seconds=CODE_SECONDS)

    def find(self, name: str) -> Standing:
        if player := self._owners.named(check_name(name)):
            return player
        names = ", ".join(each.name for each in self._owners.everyone().values())
        others = f"The players are {names}." if names else "Nobody has joined yet."
        raise Refused("bad_name", f"There is no player called {quoted(name)}. {others}")
