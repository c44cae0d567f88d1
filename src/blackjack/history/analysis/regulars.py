"""The people who have played before, with their money and their record. The logs are the only source."""

from datetime import datetime
from operator import attrgetter
from typing import Final

from msgspec import Struct

from blackjack.counting.loading import SYSTEMS
from blackjack.engine import events
from blackjack.engine.money import CHIP, MAX_MONEY
from blackjack.engine.players import name_key
from blackjack.history.analysis.digests import digests
from blackjack.history.analysis.statistics import Tally, tally_log
from blackjack.history.folder import LogFolder
from blackjack.history.reading import LogReader, OnProgress, Outcome

LEAST_DECISIONS: Final = 20  # for a rank by skill


class Regular(Struct):
    """A match is played with the house's chips, so it counts for neither `money_cents` nor `net_cents`."""

    name: str
    last_played: datetime
    money_cents: int | None = None  # None for someone who has played only matches
    seated_in: str | None = None  # the file name of a saved game that holds that money
    net_cents: int = 0
    games: int = 0
    rounds: int = 0
    stakes: int = 0  # how often they were broke, and sat down with new money
    matches: int = 0
    matches_won: int = 0
    decisions: int = 0
    by_the_book: int = 0

    @property
    def skill(self) -> float | None:
        return self.by_the_book / self.decisions if self.decisions >= LEAST_DECISIONS else None


class _Visit(Struct, array_like=True, gc=False):
    """From sitting down to leaving."""

    name: str
    began: datetime
    ended: datetime
    brought_cents: int
    net_cents: int = 0
    rounds: int = 0
    has_left: bool = False


class _Game(Struct, array_like=True):
    least_cents: int = 0  # the minimum bet
    match: bool = False
    winners: tuple[str, ...] | None = None  # of a match that has ended, and had more than one player
    visits: list[_Visit] = []
    in_first_round: bool = False  # money is on the table before any round has ended


class _Skill(Struct, array_like=True):
    by_name: dict[str, tuple[int, int]] = {}  # the decisions, and how many were by the book


def regulars(logs: LogFolder, progress: OnProgress | None = None) -> dict[str, Regular]:
    """By `name_key`, whoever played last first. Only `standings` counts their decisions."""
    visits: dict[str, list[tuple[_Visit, _Game, str]]] = {}
    for file, game in digests(logs, "games", _Game, _read_game, progress).items():
        for visit in game.visits:
            if visit.rounds or (game.in_first_round and not visit.has_left):
                visits.setdefault(name_key(visit.name), []).append((visit, game, file))
    found = [_regular(logs, sorted(each, key=lambda each: each[0].began)) for each in visits.values()]
    return {name_key(each.name): each for each in sorted(found, key=attrgetter("last_played"), reverse=True)}


def standings(logs: LogFolder, progress: OnProgress | None = None) -> list[Regular]:
    """The biggest winner first."""
    everyone = regulars(logs, progress)
    for game in digests(logs, "skill", _Skill, _read_skill, progress).values():
        for key, (decisions, right) in game.by_name.items():
            if regular := everyone.get(key):
                regular.decisions += decisions
                regular.by_the_book += right
    return sorted(everyone.values(), key=lambda each: (-each.net_cents, -each.matches_won, -each.rounds))


def _regular(logs: LogFolder, visits: list[tuple[_Visit, _Game, str]]) -> Regular:
    spellings = [visit.name for visit, _, _ in reversed(visits)]
    regular = Regular(min(spellings, key=str.islower), max(visit.ended for visit, _, _ in visits))
    regular.games = len({file for _, _, file in visits})
    regular.rounds = sum(visit.rounds for visit, _, _ in visits)
    ended = [visit.name in game.winners for visit, game, _ in visits if game.winners is not None]
    regular.matches, regular.matches_won = len(ended), sum(ended)
    if not (for_money := [each for each in visits if not each[1].match]):
        return regular
    had, least = None, 0
    for visit, game, _ in for_money:
        regular.stakes += had is not None and had < min(max(least, game.least_cents), visit.brought_cents)
        regular.net_cents += visit.net_cents
        had, least = visit.brought_cents + visit.net_cents, game.least_cents
    # An older game may have been resumed since they last sat down at a new one.
    last, _, last_file = for_money[-1]
    regular.seated_in = None if last.has_left else last_file
    resumed = (file for visit, _, file in for_money if visit.began < last.began < visit.ended)
    since = sum(_net_since(logs, file, last) for file in resumed)
    regular.money_cents = min(max(last.brought_cents + last.net_cents + since, 0), MAX_MONEY)
    return regular


def _net_since(logs: LogFolder, file: str, visit: _Visit) -> int:
    nets: list[int] = []
    logs.read(
        [logs.folder / file],
        lambda reader: nets.extend(
            seat.net_cents
            for each in reader.outcomes()
            for seat in each.outcome.seats
            if each.time > visit.began and name_key(seat.name) == name_key(visit.name)
        ),
    )
    return sum(nets)


def _read_game(game: _Game, reader: LogReader) -> bool:
    header, present = reader.header, dict[str, _Visit]()
    game.least_cents, game.match = header.rules.min_bet * CHIP, header.match is not None

    by_seat: dict[int, str] = {}

    def sit_down(seat: int, name: str, time: datetime, cents: int) -> None:
        by_seat[seat] = name
        if name not in header.bots:
            present[name] = _Visit(name, time, time, cents)
            game.visits.append(present[name])

    for number, player in enumerate(header.players):
        sit_down(number, player.name, header.time, player.money_cents)
    company = False
    for each in reader.outcomes_and("joined", "left", "match_ended"):
        if isinstance(each, Outcome):
            company = company or len(each.outcome.seats) > 1
            for seat in each.outcome.seats:
                if visit := present.get(seat.name):
                    visit.net_cents += seat.net_cents
                    visit.rounds += 1
                    visit.ended = each.time
            continue
        for event in each.events:
            if isinstance(event, events.Joined):
                sit_down(event.seat, event.name, each.time, event.money_cents)
            elif isinstance(event, events.Left) and (visit := present.get(by_seat.get(event.seat, ""))):
                visit.has_left = True
            elif isinstance(event, events.MatchEnded) and company:
                game.winners = event.winners
    if not any(each.rounds for each in game.visits):
        game.in_first_round = any(reader.outcomes_and("round_started"))
    return True


def _read_skill(skill: _Skill, reader: LogReader) -> bool:
    with reader.up_to_damage():
        tally_log(tally := Tally(), reader)
    people = (each for each in tally.players if each.name not in reader.header.bots)
    skill.by_name = {name_key(each.name): (each.decisions, each.by_the_chart) for each in people}
    # A counting system in a file of its own may change, and the marks with it.
    return not reader.damage and (reader.header.aids.get("count") or SYSTEMS[0]) in SYSTEMS
