"""The first lessons: each one's cards, and what is said about them.

A text has three lines of 78 columns. Wherever the player hits, the dealer's first two cards are enough for
him, so that the cards fall the same in either turn order.
"""

from typing import Final, NamedTuple

from blackjack.engine import Rules, laws
from blackjack.engine.cards import ACE, TEN, full_shoe
from blackjack.engine.money import format_money
from blackjack.odds.insurance import blackjack_chance
from blackjack.odds.position import without
from blackjack.rulebook import words
from blackjack.text.thumbs import dealers_way
from blackjack.training.practice import bet_cents

_STANDS: Final = "Another card would almost surely take you over 21."


class Move(NamedTuple):
    choice: str
    text: str  # which how to make the choice follows
    why: str  # after any other choice


class Lesson(NamedTuple):
    title: str
    cards: str  # as `stack_of` takes them
    before: str
    moves: tuple[Move, ...]
    after: tuple[str, ...]
    dealer_draws: str = ""


def lessons_for(rules: Rules) -> list[Lesson]:
    bet = bet_cents(rules)
    return [
        _the_aim(rules, bet),
        _aces(rules),
        _a_push(),
        _blackjack(rules, bet),
        *([_doubling(rules, bet)] if rules.double_on != "never" else []),
        *([_splitting(rules, bet)] if rules.max_splits else []),
        *([_insurance(rules, bet)] if rules.insurance != "never" else []),
        *([_surrender(rules, bet)] if rules.surrender != "never" else []),
    ]


def _gain(rules: Rules, result: laws.Result, stake: int) -> str:
    return format_money(abs(laws.net_gain(rules, result, stake)))


def _the_aim(rules: Rules, bet: int) -> Lesson:
    dealers = (
        "The dealer has one card, a 9, and takes his second after you have played."
        if rules.hole_card == "none"
        else "The dealer shows a 9. His other card, the hole card, is face down."
    )
    turns = "At this table the dealer has a turn after you hit. He took no card. "
    turns *= rules.turn_order == "rotation"
    charlie = (
        f"There is one more way to win here: hold {rules.charlie} cards without busting. That is a Charlie."
    )
    return Lesson(
        "The aim",
        "5H 9C 7S 9D 8C",
        (
            "Welcome! You play against the dealer. Get closer to 21 than he does, without going over, and "
            "you win. A card counts its number, and a jack, queen or king counts 10."
        ),
        (
            Move(
                "hit",
                f'You have 5 + 7 = 12. {dealers} 12 is too low, so take a card: that is to "hit".',
                "With 12 you win only if the dealer goes over 21, and from a 9 he seldom does.",
            ),
            Move(
                "stand", f'{turns}Now you have 20, which is hard to beat. To keep it is to "stand".', _STANDS
            ),
        ),
        (
            f"Your 20 beats his 18, so you keep your bet and win {_gain(rules, 'win', bet)} more. To "
            "go over 21 "
            'is to "bust". If you bust, you lose at once. If you stand and the dealer busts, you win.',
            *[charlie] * bool(rules.charlie),
        ),
    )


def _aces(rules: Rules) -> Lesson:
    return Lesson(
        "Aces",
        "AH TC 2S 8D 9C 7H",
        (
            "An ace counts 11, or 1 if 11 would bust you. You never have to choose: it is always "
            "counted for the best."
        ),
        (
            Move(
                "hit",
                'Ace + 2 is 13. It is a "soft" 13, because the ace counts 11 and can still drop to 1. So '
                "no card "
                "can bust you.",
                "13 seldom wins, and another card cannot bust a soft hand.",
            ),
            Move(
                "hit",
                "The 9 would have made 22, so the ace dropped to 1: you have 12. With no ace that counts "
                '11, a hand is "hard". '
                "12 is too little against an 8, so take the risk.",
                "A card may bust you, but against an 8, standing on 12 loses even more often.",
            ),
            Move("stand", "1 + 2 + 9 + 7 = 19. That will do nicely.", _STANDS),
        ),
        (
            "Your 19 beats his 18. The dealer's aces count the same way, but he has no choices to make. "
            f"He must {dealers_way(rules)}, whatever you hold.",
        ),
    )


def _a_push() -> Lesson:
    return Lesson(
        "A push",
        "KS TH 9H 9C",
        ("Not every hand has a winner. See what happens to this one."),
        (Move("stand", "A king counts 10, so you have 19: a good hand.", _STANDS),),
        ('19 each. A tie is called a "push": nobody wins, and you keep your bet.',),
    )


def _blackjack(rules: Rules, bet: int) -> Lesson:
    return Lesson(
        "Blackjack",
        "AS 9D KH 7C",
        (
            "The best hand of all is 21 in your first two cards: an ace with a 10, jack, queen or "
            'king. It is called "blackjack".'
        ),
        (),
        (
            f"Blackjack! Here it pays {rules.blackjack_pays.replace(':', ' to ')}, so your bet of "
            f"{format_money(bet)} wins {_gain(rules, 'blackjack', bet)}. The dealer can have blackjack too. "
            "His beats every hand but another blackjack, which is a push.",
            "The dealer did not draw this time, as no hand was left for him to beat.",
        ),
    )


def _doubling(rules: Rules, bet: int) -> Lesson:
    return Lesson(
        "Doubling",
        "7D 8S 4C 5H 9S",
        (
            'When your first two cards look good, you can "double": put up a second bet as big as the first, '
            "take exactly one more card, and stand. "
            f"Here you may double {words.phrase('double_on', rules.double_on)}."
        ),
        (
            Move(
                "double",
                "11 is the best start there is for one card: none can bust you, and many make 21. And "
                "the dealer's 5 is weak.",
                "You are the favourite with just one more card, so this is the time for a bigger bet.",
            ),
        ),
        (
            f"Your 20 beats his 18, and the doubled bet wins {_gain(rules, 'win', 2 * bet)}. A double "
            "that loses "
            "costs twice as much too, so save it for when you are the favourite.",
        ),
        dealer_draws="5C",
    )


def _splitting(rules: Rules, bet: int) -> Lesson:
    aces = " If you split aces, each gets only one more card." * (not rules.hit_split_aces)
    return Lesson(
        "Splitting",
        "8S 9H 8D 6C TD KC",
        (
            f'If your first two cards have the same {rules.split_by}, you can "split" them into two hands. '
            "The second hand needs a bet of its own. Each gets a new card, and you play them in turn."
        ),
        (
            Move(
                "split",
                "Together your eights make 16, the worst total there is. Apart, each is a fair start.",
                "One hand of 16 usually loses. Two hands that start from 8 do far better against a 6.",
            ),
            Move("stand", "Now you have two hands of 18. The first one is in turn.", _STANDS),
            Move("stand", "And now the second.", _STANDS),
        ),
        (
            "The dealer had to hit his 15, and bust. "
            f"Each of your hands wins {_gain(rules, 'win', bet)}.{aces}",
        ),
        dealer_draws="7H",
    )


def _insurance(rules: Rules, bet: int) -> Lesson:
    shown = "an ace or a card worth 10" if laws.offers_insurance(rules, TEN) else "an ace"
    chance, cost = (
        blackjack_chance(ACE, without(full_shoe(rules.decks), (ACE, TEN, 9))),
        laws.insurance_cost(bet),
    )
    needed = f"1 time in {laws.INSURANCE_PAYS + 1}"
    look = {
        "peek": "Under an ace or a 10, the dealer first peeks at his hole card to check for blackjack. ",
        "expose": "Under an ace or a 10, this dealer checks for blackjack and shows you his hole card. ",
        "none": "You find out whether he has blackjack only when he takes his second card. ",
    }[rules.hole_card]
    return Lesson(
        "Insurance",
        "QH 7D 9S AC",
        (
            f'When the dealer shows {shown}, he offers "insurance": a side bet that he has blackjack. '
            f"It costs {format_money(cost)}, and wins {format_money(laws.insurance_gain(cost, True))} "
            "if he has."
        ),
        (
            Move(
                "decline",
                f"It sounds safe, but it would have to win {needed} to break even, and here it wins only "
                f"{chance:.0%} of the time. So say no.",
                "Insurance wins now and then, but over many hands it costs more than it pays.",
            ),
            Move("stand", f"{look}The hand goes on as usual, and you have 19.", _STANDS),
        ),
        (
            f"He had no blackjack, so insurance would have lost {format_money(cost)}. Unless you "
            "learn to count "
            "the cards, never take it. In the rest of these lessons it is declined for you.",
        ),
    )


def _surrender(rules: Rules, bet: int) -> Lesson:
    but = ", unless the dealer shows an ace" * (rules.surrender == "early-ten")
    lost = _gain(rules, "surrender", bet)
    text = "16 against a king is about as bad as it gets: hit or stand, you lose far more often than you win."
    why = f"Playing on loses more than {lost} on average, so this once it pays to give up."
    if laws.dealer_draws(rules, 17, soft=False) and rules.hole_card != "expose":
        text = (
            "This dealer busts so often that even 16 against a king is worth playing. But try it this once."
        )
        why = "This hand is only to show you how surrender works."
    return Lesson(
        "Surrender",
        "TS QD 6H KC",
        (
            f'This table lets you "surrender" as your very first move{but}: you give up the hand, and lose '
            f"only {lost} of your {format_money(bet)}."
        ),
        (Move("surrender", text, why),),
        ("You kept half your bet. Surrender only the very worst hands: nearly all are worth playing.",),
    )
