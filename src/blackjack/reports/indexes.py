"""A system's indexes as a ranked list, and as JSON."""

from typing import Any, Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.counting.bets import ramp_text
from blackjack.counting.ranking import Index, Insurance, Place, Ranking
from blackjack.reports.chart_words import column_words, row_words
from blackjack.reports.layout import TONE_STYLE, SeenOrHeard, grid, heading
from blackjack.text import indexes as said
from blackjack.text.wording import average, count_of, count_text, listing

_MILESTONES: Final = (0.5, 0.8, 0.9)
_MARK: Final = "* Only where the first choice, such as surrender, is not allowed."
_HEADERS: Final = ("No.", "Hand", "Dealer", "Index", "From there up", "Below", "Worth", "So far")


def ranking_page(whole: Ranking, top: int) -> RenderableType:
    if not whole.places:
        return Text(f"{whole.system.name} has no index plays for these rules.")
    shown = whole.top(top)
    surrenders = [each for each in shown.places if isinstance(each.play, Index) and each.play.surrender]
    others = [each for each in shown.places if each not in surrenders]
    parts: list[RenderableType] = [Text(f"{said.bet_words(whole)}\n{_summary(whole)}")]
    for name, places in (
        ("Plays" + " other than surrender" * bool(surrenders), others),
        ("Surrender", surrenders),
    ):
        heard = Text("\n".join(_aloud(whole, place) for place in places))
        parts += [heading(name), SeenOrHeard(_table(whole, places), heard)] if places else []
    marked = any(play.only_without for play in shown.plays)
    notes = [
        f"{said.count_words(whole)} Worth is the money that a play adds to the chart in {said.ROUNDS} rounds,"
        " as a long-run average. So far is the share of the whole, with all plays down to that number.",
        *[said.left_out(whole, top)] * (top < len(whole.places)),
    ]
    seen, told = (
        Text("\n".join(("", *each)), TONE_STYLE["faint"]) for each in ([_MARK] * marked + notes, notes)
    )
    return Group(*parts, SeenOrHeard(seen, told))


def _summary(whole: Ranking) -> str:
    cents = said.worth_cents(whole, whole.worth)
    total = f"In all, {count_of(len(whole.places), 'play')} {'add' if cents >= 0 else 'lose'}"
    total += "s" * (len(whole.places) == 1) + f" ${average(cents)} in {said.ROUNDS} rounds."
    reaching = (next((each for each in whole.places if each.share >= goal), None) for goal in _MILESTONES)
    steps = [
        f"{place.rank} give {place.share:.0%}"
        for place in dict.fromkeys(filter(None, reaching))
        if place.rank > 1
    ]
    own = " These are the system's own plays. To weigh every play, choose the count itself as the system."
    return total + f" The first {listing(steps)}." * bool(steps) + own * (whole.system.plays is not None)


def _table(whole: Ranking, places: list[Place]) -> RenderableType:
    def row(place: Place) -> tuple[str | Text, ...]:
        play, cents = place.play, said.worth_cents(whole, place.play.worth)
        hand, dealer = "Insurance", "A"
        if isinstance(play, Index):
            hand, dealer = said.hands_of(play) + " *" * bool(play.only_without), play.column
        return (
            str(place.rank),
            hand.replace("T", "10"),
            dealer.replace("T", "10"),
            Text(count_text(play.at), "bold"),
            *said.actions(play),
            Text(said.worth_words(cents), TONE_STYLE["bad" if cents < 0 else "plain"]),
            f"{place.share:.0%}",
        )

    table = grid(_HEADERS, map(row, places), left=0)
    for words in (1, 4, 5):
        table.columns[words].justify = "left"
    table.columns[1].min_width = table.columns[5].min_width = len("surrender")  # so that the tables line up
    return table


def play_aloud(play: Index | Insurance) -> str:
    if isinstance(play, Insurance):
        return f"Insure from {count_text(play.at)} up."
    hands = " or ".join(map(row_words, filter(None, (play.row, play.also))))
    return f"{hands.capitalize()} against {column_words(play.column)}: {said.rule_words(play)}."


def _aloud(whole: Ranking, place: Place) -> str:
    worth = said.worth_words(said.worth_cents(whole, place.play.worth))
    return f"{place.rank}. {play_aloud(place.play)} Worth {worth}; {place.share:.0%} so far."


def ranking_json(whole: Ranking, top: int | None) -> dict[str, Any]:
    def figures(place: Place) -> dict[str, float]:
        return {"rank": place.rank, "worth": place.play.worth, "share": place.share}

    found: dict[str, Any] = {
        "system": whole.system.name,
        "count": "true" if whole.system.balanced else "running",
        "ramp": ramp_text(whole.system.ramp or ()),
        "worth": whole.worth,
        "insurance": whole.insurance,
        "insurance_place": next(
            (figures(each) for each in whole.places if isinstance(each.play, Insurance)), None
        ),
        "plays": [],
        "surrender": [],
    }
    for place in whole.top(top).places:
        if isinstance(play := place.play, Index):
            found["surrender" if play.surrender else "plays"].append(play_json(play) | figures(place))
    return found


def play_json(play: Index) -> dict[str, object]:
    return {
        "hand": said.hand_name(play.row),
        "also": play.also and said.hand_name(play.also),
        "up": play.column,
        "index": play.at,
        "at_or_above": play.at_or_above,
        "below": play.below,
        "only_without": play.only_without,
    }
