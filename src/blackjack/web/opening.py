"""Makes a game ready to be served."""

import socket
from ipaddress import ip_address
from pathlib import Path

from blackjack.engine import Refused
from blackjack.game import Game
from blackjack.protocol.handler import Handler
from blackjack.settings import Setup
from blackjack.web.reopening import game_like, recall_keys
from blackjack.web.room import Room
from blackjack.web.seat_owners import SeatOwners
from blackjack.web.seats_file import SeatsFile


def new_table(setup: Setup, seed: int | None, folder: Path | None) -> tuple[Game, SeatsFile]:
    game = Game.new(
        setup.rules, setup.players, seed=seed, log_folder=folder, bots=setup.bots, match=setup.match
    )
    game.buy_in()  # without chips the first round would put them out
    return game, SeatsFile(game.log_path)


def open_room(
    table: tuple[Game, SeatsFile],
    is_new: bool,
    folder: Path | None,
    listener: socket.socket,
    hints: bool,
    away_after: int,
) -> Room:
    first, file = table
    if first.log.problem:
        raise Refused("bad_file", f"{first.log.problem} Use --log-dir, or --no-log to play without one.")

    def next_game(step: int) -> Game:
        kinds = (each.kind for each in first.bots.values())
        return game_like(first.view(), kinds, step, folder, handler.game.log_path)

    handler, record = Handler(folder, first), file.record
    address, record.port = listener.getsockname()
    record.lan, record.hints, record.away_after = not ip_address(address).is_loopback, hints, away_after
    owners = SeatOwners(handler, file)
    if is_new:
        owners.reserve()
    else:
        file.save()
        recall_keys(first, owners.logs()[:-1])
    return Room(handler, owners, next_game, hints, away_after)
