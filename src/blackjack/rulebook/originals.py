"""The two rulebooks that the game was built from: what each asks, and how the presets follow it."""

from typing import Final, NamedTuple


class Rulebook(NamedTuple):
    title: str
    steps: tuple[str, ...]
    presets: dict[str, str]  # how each stands to it; the first follows it to the letter
    gaps: str  # what it leaves open, and what both presets do there


RULEBOOKS: Final = (
    Rulebook(
        "The first rulebook",
        (
            "Choose how many decks, the smallest bet, and who plays with how much money.",
            "A round starts with a full shuffle if under half of the cards are left.",
            "Players turn money into chips. Whoever has too few chips for the smallest bet is out, however "
            "much money they hold.",
            "Everyone bets.",
            "Each player gets two cards. So does the dealer, who keeps one hidden.",
            "If he shows an ace or a card worth ten, anyone may insure for half their bet, even with a "
            "blackjack. He then turns the hidden card over. If he has blackjack, insurance makes up for the "
            "lost bet; if not, the insurance is lost and play goes on.",
            "A blackjack, which only the first two cards can make, wins one and a half times the bet and "
            "is done for the round.",
            "As a first move only, a player may double (twice the bet, one more card), surrender (give up, "
            "and keep half the bet) or split two cards of equal value, up to three times. Split aces get one "
            "card each, and a split hand cannot double or surrender.",
            "Players take cards until they choose to stop.",
            "The dealer draws until he is past 17.",
            "A hand that beats his wins as much as was bet on it.",
            "Everyone is asked about another round.",
        ),
        {
            "classic-literal": "follows it to the letter.",
            "classic": "departs in two places, to deal as casinos do: the dealer stops at 17 (step 10), and "
            "only looks at his hidden card (step 6).",
        },
        "six decks and a smallest bet of 10 are offered, a tie returns the bet, aces are split only once, "
        "and a hand at 21 stands by itself.",
    ),
    Rulebook(
        "The second rulebook",
        (
            "The cards are shuffled for every round.",
            "They go round twice, face up for the players. The dealer shows only his second.",
            "If he shows an ace, everyone is offered insurance.",
            "He looks at his hidden card, and insurance is settled. His blackjack ends the round.",
            "Two cards of one rank, such as two fives, may be split, up to three times. A player does all "
            "their splitting before taking a card, and before the dealer draws.",
            "Any first two cards may be doubled, after a split too, by a player who can pay. That hand gets "
            "one more card and then waits for the result.",
            "Play goes round the table: each hand takes a card or stands, then the dealer has his turn, and "
            "so on round again.",
            "The dealer stops at 17, but not at a 17 that counts an ace as 11. The setting "
            "dealer_stands_on changes that.",
            "Once nobody can draw, every hand's bet is settled, and the next round starts afresh.",
        ),
        {
            "home": "follows it to the letter.",
            "home-casino": "departs in the order of play (steps 5 and 7): each player finishes before the "
            "dealer draws, as in casinos, so his draws give nothing away.",
        },
        "one deck and a smallest bet of 5 are offered, blackjack pays 3:2, insurance costs half the bet and "
        "pays 2:1, a tie returns the bet, nobody may surrender, split aces play like any hand, a hand at 21 "
        "stands by itself, and the round ends as soon as the dealer goes over 21.",
    ),
)


def rulebook_of(preset: str | None) -> Rulebook | None:
    return next((each for each in RULEBOOKS if preset in each.presets), None)
