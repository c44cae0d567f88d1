"""Works out odds for clients, off the table's thread and one request at a time."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from blackjack.background import in_background
from blackjack.engine import Refused, View
from blackjack.protocol.handler import refusal_reply
from blackjack.protocol.messages import Analyze, BaseReply, Edge, OddsRequest
from blackjack.protocol.socket_messages import Hint, HintReply
from blackjack.web import terminal
from blackjack.web.clients import Client
from blackjack.web.scores import summary


class Adviser:
    def __init__(self) -> None:
        # Advice has a queue of its own, so that it never waits behind an edge.
        self._advice, self._analysis = asyncio.Lock(), asyncio.Lock()
        self._under_way: dict[Client, asyncio.Task[None]] = {}

    def advise(
        self, client: Client, seat: int | None, request_id: object, request: OddsRequest | Hint, view: View
    ) -> None:
        for_a_turn = not isinstance(request, Analyze | Edge)
        bets_next = isinstance(request, Hint) and view.match and view.to_bet[:1] == (seat,)
        if for_a_turn and not (bets_next or (view.turn and view.turn.seat == seat)):
            raise Refused("not_your_turn", "Advice is for your own turn.")
        self._take(
            client, request_id, partial(_odds, request, view), self._advice if for_a_turn else self._analysis
        )

    def summarise(self, client: Client, request_id: object, name: str, logs: Sequence[Path]) -> None:
        self._take(client, request_id, lambda: HintReply(text=summary(name, logs)), self._analysis)

    def _take(
        self, client: Client, request_id: object, work: Callable[[], BaseReply], queue: asyncio.Lock
    ) -> None:
        """The reply is sent when it is ready."""
        if client in self._under_way:
            raise Refused("busy", "Wait for the answer to your last request for odds.")

        async def answer() -> None:
            try:
                async with queue:
                    if not client.dropped.done():
                        reply = await in_background(partial(_work_out, work))
                        reply.id = request_id
                        client.send(reply)
            finally:
                del self._under_way[client]

        self._under_way[client] = asyncio.create_task(answer())


def _odds(request: OddsRequest | Hint, view: View) -> BaseReply:
    from blackjack.protocol.analysis import answer_odds
    from blackjack.text.hints import hint  # these load Numba

    if isinstance(request, Hint):
        return HintReply(text=[said.text for said in hint(view)])
    return answer_odds(request, view)


def _work_out(work: Callable[[], BaseReply]) -> BaseReply:
    try:
        return work()
    except Refused as refusal:
        return refusal_reply(refusal)
    except BaseException as error:  # whatever it was, the client is waiting for a reply
        terminal.mention(f"The odds could not be worked out: {error!r}")  # it may name the host's files
        return refusal_reply(Refused("failed", "The odds could not be worked out. The game goes on."))
