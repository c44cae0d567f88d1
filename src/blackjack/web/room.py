"""A served table and its parts, from one game to the next."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from blackjack.engine import Frame
from blackjack.engine.events import Left, TableClosed
from blackjack.game import Game
from blackjack.protocol.handler import Handler, LogLost
from blackjack.protocol.messages import Open, Reply
from blackjack.protocol.socket_messages import Departure, SeatsReply
from blackjack.text.results import match_words, verdict
from blackjack.web import terminal
from blackjack.web.adviser import Adviser
from blackjack.web.clients import Client
from blackjack.web.pushes import Announcer
from blackjack.web.round_runner import RoundRunner
from blackjack.web.seat_owners import SeatOwners, carry_over
from blackjack.web.sign_in import SignIn
from blackjack.web.tokens import new_secret


class Room:
    def __init__(
        self,
        handler: Handler,
        owners: SeatOwners,
        next_game: Callable[[int], Game],
        hints: bool,
        away_after: float,
    ) -> None:
        """`next_game` gives a table like the host's first, from a step, for when everyone has left."""
        self.clients: set[Client] = set()
        self.host_token = new_secret()
        self.lost: LogLost | None = None  # why the table cannot go on
        self.on_new_game: Callable[[], None] = lambda: None
        self.handler, self.owners, self.hints = handler, owners, hints
        self.sign_in = SignIn(handler, owners, self._reopen)
        self.runner = RoundRunner(handler, owners, away_after, self.changing)
        for each in owners.everyone().values():
            if each.seat is not None and each.held_by in ("name", "nobody"):
                owners.note_absence(each.name, "not_here")
        self.announcer = Announcer(handler, owners, self.runner, hints)
        self.adviser = Adviser()
        self._next_game = next_game
        self._seats_were_unsaved = False
        handler.listener = self._hear

    def enter(self, client: Client) -> None:
        if not self.lost:
            with self.changing():
                self.runner.advance()  # a resumed table starts to move when someone is there to see it
        if self.lost:
            return client.drop("The table has stopped.")
        self.clients.add(client)
        return self.announcer.greet(client)

    @contextmanager
    def changing(self) -> Iterator[list[str]]:
        """All that may change the table runs inside this. It gives a list for sentences to announce."""
        try:
            yield self.announcer.notices
        except LogLost as lost:
            self.lost = lost
            self.runner.stop()
            for client in self.clients:
                client.drop("The table has stopped, as the host cannot save the game.")
        else:
            self._tell_of_the_disk()
            self.announcer.announce(self.clients)

    def open(self, request: Open) -> Reply:
        """Puts the host's own table in place of this one."""
        reply = self.handler.carry_out(request)
        self.owners.start_afresh()
        self.sign_in = SignIn(self.handler, self.owners, self._reopen)
        self._begin()
        return reply

    def catch_up(self) -> None:
        """Tries again to write whatever could not be written."""
        if not self.lost:
            with self.changing():
                self.handler.save_logs()
                self.owners.file.catch_up()

    def close(self) -> list[str]:
        """Makes a last try to save everything, and gives a sentence for each thing that is lost."""
        losses = [*([self.lost.message] if self.lost else []), *self.handler.close_logs()]
        self.owners.file.catch_up()
        if problem := self.owners.file.problem:
            losses.append(f"{problem} Players may need a code to get their seats back.")
        return losses

    def standings(self) -> SeatsReply:
        connected = {each.name for client in self.clients if (each := self.owners.held_with(client.token))}
        return SeatsReply(
            players=list(self.owners.everyone().values()),
            connected=sorted(connected),
            leaving=sorted(self.runner.leaving),
        )

    def _reopen(self) -> None:
        closed, closed_log = self.handler.game, self.handler.game.log_path
        self.handler.replace_game(self._next_game(closed.view().step + 1))
        carry_over(self.owners.file, closed.view(), closed.bots, (closed_log, self.handler.game.log_path))
        self._begin()

    def _begin(self) -> None:
        self.runner.leaving.clear()
        self.announcer.game_is_new = True
        self.runner.advance()
        self.on_new_game()

    def _hear(self, frames: Sequence[Frame]) -> None:
        self.announcer.frames += frames
        for frame in frames:
            if isinstance(left := frame.event, Left):
                name = frame.view.seats[left.seat].name
                why: Departure = "put_out" if left.put_out else "left"
                self.owners.note_departure(name, "removed" if name in self.runner.leaving else why)
                self.runner.leaving.discard(name)
            elif isinstance(frame.event, TableClosed):
                if frame.view.match:
                    terminal.mention(f"{verdict(frame.view)}\n{match_words(frame.view)}")
                else:
                    terminal.mention(f"Everyone has left.\n{terminal.standings(self.standings())}")

    def _tell_of_the_disk(self) -> None:
        if news := self.handler.log_news():
            self.announcer.notices.append(news)
            terminal.warn(f"{self.handler.game.log.problem} {news}".strip())
        if bool(problem := self.owners.file.problem) != self._seats_were_unsaved:
            self._seats_were_unsaved = bool(problem)
            terminal.warn(f"{problem} It is tried again." if problem else "The seats are saved.")
