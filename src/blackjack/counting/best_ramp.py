"""The search for the ramp that wins most at a tolerable risk, on a game's results by count."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil, inf, log
from typing import Final, Literal, NamedTuple

import numpy as np

from blackjack.arrays import Array
from blackjack.counting.bets import MAX_COUNT, MAX_UNITS, Limits, Ramp, Step, Wager
from blackjack.counting.by_count import CAUTIOUS, RARE_COUNT, SURE, ByCount, CountRow, Figures
from blackjack.engine.money import CHIP

_LEAST_ROUNDS: Final = 1000  # at a count, for its figures to be of use
_SCALES: Final = 500
_FINE: Final = 1.5  # counts to a point of richness
_LOWEST_BETS: Final = 40
_FEWER_SCALES: Final = 120  # where several styles are tried
_ROUND: Final = sorted(
    {
        each * 10**power
        for each in (100, 125, 150, 200, 250, 300, 400, 500, 600, 750, 800)
        for power in range(9)
    }
)  # cents
_RISES: Final = (4, 5, 6, MAX_COUNT)  # steps of the count, after which a memorable ramp stays level
# What is left of a win, to a person who has to remember the bets and stack them.
_IF_NOT_ROUND: Final = 0.95
_FOR_EACH_STEP: Final = 0.985
_LATER_STARTS: Final = 4  # steps of the ramp by which playing, or a further spot, may be put off

Verdict = Literal["playable", "bankroll too small", "cannot be beaten", "too few rounds"]


class Advice(NamedTuple):
    verdict: Verdict
    result: Figures | None = None  # of the ramp to bet or, on too small a bankroll, the one that needs least


class _Tried(NamedTuple):
    bets: Array
    spots: Array
    needs: float  # as `Figures.least_bankroll` has it
    merit: float  # its win, less something for being hard to remember


def best_ramp(
    game: ByCount, limits: Limits, bankroll_cents: float, risk: float, as_simulated: bool = True
) -> Advice:
    """For a given risk, the most is won by bets in proportion to edge over variance, held within the limits.

    So it is enough to try each scale of those, with each lowest bet and each count to start playing at.
    `as_simulated` keeps to the ramps that deal as many hands at each count as the simulation did.
    """
    if not _common(game):
        return Advice("too few rounds")
    search, bankroll = _Search(game, limits), bankroll_cents / (game.rules.min_bet * CHIP)
    found = [each for spots in search.seatings(as_simulated) for each in search.ramps(spots, bankroll, risk)]
    if playable := [each for each in found if each.needs <= bankroll]:
        return Advice("playable", game.figures(search.ramp(max(playable, key=lambda each: each.merit))))
    if (cheapest := min(found, key=lambda each: each.needs)).needs < inf:
        return Advice("bankroll too small", game.figures(search.ramp(cheapest)))
    return Advice("too few rounds" if search.might_win() else "cannot be beaten")


def first_good_count(game: ByCount) -> int | None:
    """The lowest from which the player has the edge."""
    rows = _common(game)
    good = None
    for row, edge in reversed(list(zip(rows, _smoothed(rows)[0], strict=True)) if rows else []):
        if edge <= 0:
            break
        good = row.at
    return good


def smoothed_edges(game: ByCount) -> dict[int, float]:
    """At each count that is common enough to measure."""
    rows = _common(game)
    return dict(zip((row.at for row in rows), _smoothed(rows)[0].tolist(), strict=True)) if rows else {}


def _common(game: ByCount) -> list[CountRow]:
    least = max(RARE_COUNT, _LEAST_ROUNDS / game.rounds)
    return [row for row in game.rows if row.frequency >= least and row.stderr and row.richness is not None]


def _smoothed(rows: Sequence[CountRow]) -> tuple[Array, Array]:
    """The edges on a parabola in the shoe's richness, so that no bet follows noise; and their errors."""
    stderrs, richness = np.array([row.stderr for row in rows]), [row.richness or 0 for row in rows]
    shapes, _ = np.linalg.qr(np.vander(richness, min(len(rows), 3)) / stderrs[:, None])
    edges = stderrs * (shapes @ shapes.T @ ([row.ev for row in rows] / stderrs))
    return edges, stderrs * np.linalg.norm(shapes, axis=1)


class _Search:
    """Its arrays go by the game's rows, and its bets are in cents."""

    def __init__(self, game: ByCount, limits: Limits) -> None:
        self._game, self._limits, rules = game, limits, game.rules
        self._least = rules.min_bet * CHIP
        self._most = min(MAX_UNITS * self._least, (rules.max_bet or inf) * CHIP, limits.largest or inf)
        common = _common(game)
        counts, self._counts = [row.at for row in common], np.array([row.at for row in game.rows])
        # A rare count is bet as the nearest common one.
        self._edges, self._errors = (np.interp(self._counts, counts, each) for each in _smoothed(common))
        self._variances = np.interp(self._counts, counts, [row.variance for row in common])
        self._covariances = np.interp(self._counts, counts, [row.covariance for row in common])
        self._good = first_good_count(game)
        # A count that is finer than Hi-Lo changes its bet at every second step, to be easier to learn.
        points = abs((common[-1].richness or 0) - (common[0].richness or 0))
        self._stride = 2 if counts[-1] - counts[0] > _FINE * points else 1
        bands = (np.clip(self._counts, counts[0], counts[-1]) - (self._good or 0)) // self._stride
        self._bands, self._top = bands - bands.min(), counts[-1]

    def seatings(self, as_simulated: bool) -> list[Array]:
        """The spots at each count."""
        game = self._game
        every = [np.array([row.spots for row in game.rows]), *self._seatings()]
        distinct = {tuple(each.tolist()): each for each in every}
        return [each for own, each in distinct.items() if not as_simulated or game.deals_alike(list(own))]

    def _seatings(self) -> Iterator[Array]:
        limits, usual = self._limits, self._game.usual_spots
        if self._good is None:
            return
        starts = range(self._good, self._top + 1, self._stride)[:_LATER_STARTS]
        for plays_from in starts if limits.sit_out else (-inf,):
            for spots in range(usual, max(limits.spots, usual) + 1):
                for more_from in (each for each in starts if each >= plays_from) if spots > usual else (inf,):
                    yield np.where(self._counts >= more_from, spots, usual) * (self._counts >= plays_from)

    def ramps(self, spots: Array, bankroll: float, risk: float) -> Iterator[_Tried]:
        """Of each style, the best within the risk and the one that needs the least bankroll."""
        game, own, memorable = self._game, spots.tolist(), self._limits.memorable
        often = np.array(game.frequencies(own))
        means = often * spots * [row.ev for row in game.rows]
        doubts = (often * spots * [row.stderr for row in game.rows]) ** 2
        squares = often * [row.square(each) for row, each in zip(game.rows, own, strict=True)]
        for rises in (None, *_RISES * memorable):
            # Counts that are bet alike are one.
            kelly, steps = np.unique(self._kelly(spots, rises or MAX_COUNT), return_inverse=True)
            bets = self._bets(kelly, rounded=bool(rises))
            units = bets / self._least
            ev = units @ np.bincount(steps, means)
            stderr = game.stderr(own, ev, np.sqrt(units**2 @ np.bincount(steps, doubts)))
            variance = units**2 @ np.bincount(steps, squares) - ev**2
            safety = np.where(ev > SURE * stderr, 2 * (ev - CAUTIOUS * stderr) / variance, 0)
            merit = ev
            if memorable:
                changes = np.count_nonzero(np.diff(bets[:, np.unique(steps[spots > 0])]), axis=1)
                merit = ev * _FOR_EACH_STEP**changes * (1 if rises else _IF_NOT_ROUND)
            for best in (np.where(safety * bankroll >= -log(risk), merit, -inf).argmax(), safety.argmax()):
                needs = -log(risk) / safety[best] if safety[best] else inf
                yield _Tried(bets[best][steps], spots, needs, merit[best])

    def might_win(self) -> bool:
        hopes, limits = self._edges + SURE * self._errors, self._limits
        top = min(self._most / self._least, limits.spread or inf) * limits.spots
        bets = np.where(hopes > 0, top, not limits.sit_out)
        return bool(np.dot([row.frequency for row in self._game.rows], hopes * bets) > 0)

    def _kelly(self, spots: Array, rises: int) -> Array:
        """In proportion to the best bet. On the same spots, it never falls as the count rises."""
        often = np.array([row.frequency for row in self._game.rows])
        kelly = self._edges / (self._variances + np.maximum(spots - 1, 0) * self._covariances)
        first = self._bands[((kelly > 0) & (spots > 0)).argmax()]
        bands = np.minimum(self._bands, first + rises - 1)
        pooled = np.bincount(bands, often * kelly) / np.maximum(np.bincount(bands, often), 1e-300)
        kelly = np.maximum(pooled[bands], 0)
        for same in set(spots.tolist()):
            kelly[spots == same] = np.minimum.accumulate(kelly[spots == same][::-1])[::-1]
        return np.asarray(kelly)

    def _bets(self, kelly: Array, rounded: bool) -> Array:
        """A line for each ramp that is tried."""
        if not kelly.any():
            return np.full((1, len(kelly)), self._least)
        chip, tried = self._limits.chip, []
        amounts = [each for each in _ROUND if each % chip == 0] if rounded else None
        shares = np.linspace(0, 1, _FEWER_SCALES if self._limits.memorable else _SCALES)
        for low, high in self._ranges(amounts):
            first, last = low / kelly.max(), high / kelly[kelly > 0].min()
            exact = np.outer(first * (last / first) ** shares, kelly)
            if amounts:
                rungs = np.array([low, *(each for each in amounts if low < each < high), high])
                tried.append(rungs[np.searchsorted((rungs[1:] + rungs[:-1]) / 2, exact)])
            else:
                tried.append(np.clip(np.round(exact / chip) * chip, low, high))
        return np.concatenate(tried)

    def _ranges(self, amounts: list[int] | None) -> Iterator[tuple[int, int]]:
        """The lowest and the highest bet. Only a limit on the spread makes it pay to wait with more."""
        chip, spread, least = self._limits.chip, self._limits.spread, self._least
        lows = {least}
        if spread and (highest := ceil(self._most / spread / chip) * chip) > least:
            if amounts:
                lows.update(amounts[: bisect_left(amounts, highest) + 1])
            else:
                lows.update(chip * round(each / chip) for each in np.geomspace(least, highest, _LOWEST_BETS))
        for low in sorted(each for each in lows if least <= each <= self._most):
            yield low, max(int(min(self._most, low * (spread or inf)) // chip * chip), low)

    def ramp(self, tried: _Tried) -> Ramp:
        bets, spots = tried.bets, tried.spots
        usual, steps = self._game.usual_spots, list[Step]()
        wagers = [Wager(round(bet) * bool(own), own) for bet, own in zip(bets, spots.tolist(), strict=True)]
        below = -MAX_COUNT - 1
        for wager, run in groupby(zip(wagers, self._counts.tolist(), strict=True), key=lambda each: each[0]):
            last = list(run)[-1][1]
            if not wager.spots:
                steps.append(Step(last, 0))
            elif steps or wager != (self._least, usual):
                steps.append(
                    Step(below + 1, wager.cents, None if wager.spots == usual else wager.spots, True)
                )
            below = last
        return tuple(steps) or (Step(0, self._least, money=True),)  # flat bets need a step too
