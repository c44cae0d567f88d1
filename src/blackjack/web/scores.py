"""How the players at a served table stand, and how they have done."""

from collections.abc import Sequence
from pathlib import Path

from blackjack.engine import View
from blackjack.engine.cards import HIDDEN
from blackjack.engine.match import place_among
from blackjack.history.analysis.review import PlayerReview, Reviewer
from blackjack.history.analysis.story import Story
from blackjack.history.folder import LogFolder
from blackjack.history.reading import LogReader
from blackjack.protocol.socket_messages import Ending, Place, RaceLine
from blackjack.text import results
from blackjack.text.glyphs import card_names
from blackjack.text.wording import average, count_of
from blackjack.web.seat_owners import SeatOwners


def places(view: View, owners: SeatOwners) -> list[Place]:
    """Of those who are seated or, once the table has closed, of everyone who has played at it."""
    if view.match:
        return [
            Place(each.seat.name, each.place, each.cents, each.resigned) for each in results.ranking(view)
        ]
    everyone = [
        each for each in owners.everyone().values() if each.seat is not None or view.phase == "closed"
    ]
    nets = [each.net_cents for each in everyone]
    return [
        Place(each.name, place_among(each.net_cents, nets), each.net_cents)
        for each in sorted(everyone, key=lambda each: -each.net_cents)
    ]


def ending(view: View, story: Story, owners: SeatOwners) -> Ending:
    verdict = results.verdict(view)
    if any(each.earlier_net_cents for each in owners.everyone().values()):  # another may head the `places`
        verdict = f"This game: {verdict} The totals count the earlier games too."
    return Ending(
        verdict,
        [f"{title}: {text}" for title, text in results.moments(view, story)],
        [RaceLine(each.name, *each.race()) for each in story.front_runners()],
    )


def summary(name: str, logs: Sequence[Path]) -> list[str]:
    """The player's accuracy and costliest mistake, over those games."""
    if not logs:
        return ["This table keeps no log, so your play cannot be graded."]
    games: list[PlayerReview] = []
    matches: list[bool] = []

    def review(reader: LogReader) -> None:
        games.extend(Reviewer().review(reader, name))
        matches.append(bool(reader.header.match))

    LogFolder().read([each for each in logs if each.exists()], review)
    graded, wrong = sum(each.graded for each in games), [one.decision for each in games for one in each.wrong]
    if not graded:
        return ["You had no decisions to grade."]
    right = graded - len(wrong)
    said = [f"Accuracy {right / graded:.0%}: {right:,} of {count_of(graded, 'decision')} right."]
    said[0] += " A match's last round is not counted." * any(matches)
    if worst := max(wrong, key=lambda each: each.cost_cents, default=None):
        shown = card_names(card for card in worst.dealer if card != HIDDEN)
        said.append(
            f"Costliest mistake: with {card_names(worst.hand)} against {shown} you chose to {worst.chose}, "
            f"and the play was to {worst.standard}. That costs {average(worst.cost_cents)} on average."
        )
    return said
