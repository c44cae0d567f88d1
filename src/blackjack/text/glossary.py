"""Every term of art that the game shows, in words for someone who has never played.

A meaning has to hold under every rule set.
"""

from typing import Final, NamedTuple


class Term(NamedTuple):
    name: str
    meaning: str
    also: tuple[str, ...] = ()  # other words that it explains; regular inflections need no listing


TOPICS: Final[dict[str, tuple[Term, ...]]] = {
    "Cards and hands": (
        Term(
            "Blackjack",
            "An ace and a card worth ten as the first two cards of a hand that was not split. It beats any "
            "other hand, and ties with another blackjack.",
            ("natural",),
        ),
        Term(
            "Hand",
            "The cards that one bet rides on, or the dealer's. Their values add up to its total, and the "
            "aim is to beat the dealer's without going over 21.",
            ("total",),
        ),
        Term(
            "Dealer",
            "The one you play against, for the house (the casino). He makes no choices: a fixed rule tells "
            "him when to draw.",
            ("house",),
        ),
        Term("Ace", "A card that counts 11, or 1 if 11 would take the hand over 21. Written A."),
        Term(
            "Ten-value",
            "A 10, jack, queen or king (J, Q, K: the pictures). All count 10, and T stands for any of them.",
            ("picture", "face card", "jack", "queen", "king"),
        ),
        Term(
            "Rank",
            "A card's number or letter. Its suit (spades, hearts, diamonds or clubs) never matters.",
            ("suit",),
        ),
        Term(
            "Soft",
            "A hand with an ace that counts 11, such as ace and 6: soft 17. One more card cannot bust it, "
            "as the ace can drop to 1.",
        ),
        Term("Hard", "A hand with no ace that counts 11, such as 10 and 7: hard 17."),
        Term(
            "Pair",
            "Two first cards that are alike, such as two eights. At some tables any two cards worth ten are "
            "a pair.",
        ),
        Term(
            "Bust",
            "To go over 21. Your hand then loses at once. If the dealer busts, every hand still in wins.",
        ),
        Term("Push", "A tie with the dealer. You keep your bet and win nothing.", ("tie",)),
        Term(
            "Upcard", "The dealer's first face-up card, which you play against.", ("up card", "dealer shows")
        ),
        Term(
            "Hole card",
            "The dealer's face-down card. At some tables he has none, and takes his second card after the "
            "players.",
            ("hidden card", "face-down card"),
        ),
        Term(
            "Check",
            "Showing an ace or a ten-value, a dealer with a hole card looks whether he has blackjack. Some "
            "tables then leave it face up (exposed).",
            ("peek", "expose"),
        ),
        Term(
            "Charlie",
            "At some tables, a hand that reaches five, six or seven cards without busting. It wins, unless "
            "the dealer has blackjack.",
            ("cards win",),
        ),
        Term(
            "Waiting",
            "Where the dealer takes his second card last, a blackjack or a Charlie may have to wait for "
            "that card before it is paid.",
            ("waits",),
        ),
    ),
    "Moves": (
        Term("Hit", "Take another card.", ("draw",)),
        Term("Stand", "Take no more cards, and keep your total.", ("stood", "stay")),
        Term(
            "Double",
            "Double your bet and take exactly one more card. The table's rules say on which first two "
            "cards, if any.",
            ("double down", "×"),
        ),
        Term(
            "Split",
            "Turn a pair into two hands. The second hand costs the same bet again, and each gets a new "
            "second card.",
            ("resplit",),
        ),
        Term(
            "Surrender",
            "Give up a hand as your first move, and get half the bet back. Not every table allows it.",
            ("give up", "giving up"),
        ),
        Term(
            "Late surrender",
            "Surrender that comes after the dealer has checked for blackjack, so it cannot save you from "
            "one.",
        ),
        Term(
            "Early surrender",
            "Surrender before the dealer takes his second card, so it saves half the bet even from his "
            "blackjack.",
        ),
        Term(
            "Insurance",
            "A side bet, of half your bet, that the dealer has blackjack. It wins twice its cost if he has, "
            "and is lost if not. To decline is to say no, which is usually right.",
            ("insure", "ins", "side bet", "decline"),
        ),
        Term(
            "Sit out",
            "Keep your seat, but bet nothing and get no cards this round.",
            ("sits out", "sitting out", "sat out", "sits this round out"),
        ),
    ),
    "Money": (
        Term(
            "Bet",
            "The chips that you put on a hand before the cards are dealt. An ordinary win pays as much "
            "again.",
        ),
        Term(
            "Chips",
            "What you bet with. One chip costs one unit of money, and is worth the same when you cash it.",
            ("chip",),
        ),
        Term(
            "Wallet", "Your money that is not in chips. It has to be turned into chips before it can be bet."
        ),
        Term(
            "Cashier",
            "Where you buy chips with money from your wallet, or cash them back into it.",
            ("cash", "buy in", "buying in"),
        ),
        Term(
            "Limits",
            "The smallest bet that the table takes, and the largest if it has one.",
            ("min", "max", "minimum", "maximum", "limit"),
        ),
        Term(
            "3:2",
            "What a win pays for what was bet. A bet of 10 wins 15 at 3:2, 12 at 6:5, 20 at 2:1 and 10 at "
            "1:1 (even money). You keep the bet too.",
            ("6:5", "2:1", "1:1", "3 to 2", "6 to 5", "2 to 1", "1 to 1", "even money"),
        ),
        Term(
            "Original bet",
            "Your bet before any double or split. At some tables the dealer's blackjack takes only that, "
            "and not what you added.",
            ("first bet", "added bet"),
        ),
        Term(
            "Net",
            "All that you have won, less all that you have lost. It is the figure with + or - at your seat.",
            ("running score",),
        ),
        Term(
            "Stake",
            "Fresh money that is given to a regular. It is counted, so that it never looks like winnings. "
            "Also: the chips riding on a hand.",
        ),
        Term("Bankroll", "All the money that a player has to play with."),
    ),
    "The table": (
        Term(
            "Round",
            "One go for everyone: the bets, the deal of the cards, the play and the payout.",
            ("deal",),
        ),
        Term("Deck", "A pack of 52 cards."),
        Term(
            "Shoe",
            "The shuffled decks that cards are dealt from. The number beside it is how many cards are left.",
        ),
        Term(
            "Shuffle",
            "All the cards are mixed and go back into the shoe. It happens between rounds, once the shoe is "
            "down to its shuffle point.",
            ("reshuffle", "shuffle point"),
        ),
        Term(
            "Discards",
            "The cards that have been played since the shuffle. They lie in the tray.",
            ("discard", "tray"),
        ),
        Term("Seat", "A player's place at the table."),
        Term(
            "Spot",
            "A place for one bet and its hand. A player may bet the same on more than one, and plays each "
            "separately.",
        ),
        Term(
            "Preset",
            "A ready-made set of rules with a name, such as Classic. Custom rules are any other mix.",
            ("house rules", "custom rules"),
        ),
        Term(
            "Rulebook",
            "One of the two descriptions of blackjack that this game was built from. Classic literal "
            "follows the first to the letter, and Home the second.",
        ),
        Term(
            "S17",
            "A casino's name for a dealer who stands on every 17, even a soft one. Over a chart's column, "
            "it is a dealer's soft 17.",
        ),
        Term(
            "H17",
            "A casino's name for a dealer who hits a soft 17, which is a little worse for you. Over a "
            "chart's column, it is a dealer's hard 17.",
        ),
        Term(
            "Rotation",
            "An order of play in passes round the table: each hand makes one move, then the dealer makes "
            "one. In the usual seat order, each player finishes before he plays.",
            ("pass", "turn order", "seat order"),
        ),
        Term(
            "Match",
            "So many rounds, which everyone starts with equal chips. There is no cashier, bets are made in "
            "turn, and the most chips at the end wins.",
        ),
        Term(
            "Regular",
            "Someone who has played here before, and comes back with the money that they left with.",
        ),
        Term("Standings", "The players in order, from who is doing best to who is doing worst."),
        Term(
            "Log", "The record of a game, from which it can be resumed, replayed and reviewed.", ("history",)
        ),
        Term("Resume", "Go on with an unfinished game from where it stopped."),
        Term("Replay", "Watch a past game again, card by card."),
        Term("Seed", "A number that fixes the shuffles, so that the same cards come again."),
        Term(
            "Timed out",
            "At a table shared between phones, a move that was made for a player who took too long. It is "
            "not graded.",
            ("clock",),
        ),
    ),
    "Bots": (
        Term("Bot", "A player that the computer plays."),
        Term("Chart bot", "A bot that always plays by the chart."),
        Term(
            "Counter bot",
            "A bot that counts cards, and changes its bets and some plays with the count.",
            ("counter",),
        ),
        Term("Perfect bot", "A bot that remembers every card seen, and works out the best play from them."),
        Term("Dealer bot", "A bot that copies the dealer's rule for drawing, which is a poor way to play."),
        Term("Rival", "The bot that plays to finish first in a match.", ("rival bot",)),
    ),
    "Playing well": (
        Term(
            "Chart",
            "The best move for each hand against each card that the dealer shows, worked out for the "
            "table's rules. To follow it is to play by the book.",
            ("basic strategy", "strategy", "by the book", "the book"),
        ),
        Term(
            "Rule of thumb",
            "A short rule that is easy to remember, and gives the chart's move for most of the hands that "
            "it covers.",
            ("rules of thumb",),
        ),
        Term("Hint", "The right move for the hand in turn, with the reason."),
        Term(
            "Coach",
            "What gives the hints: when you ask, as a warning before a mistake (warn), or all the time "
            "(live).",
            ("warn", "live"),
        ),
        Term(
            "On average",
            "What a choice would win or lose each time, if it were made a great many times. Any one hand "
            "may go either way.",
            ("expected", "gain", "return"),
        ),
        Term(
            "Edge",
            "What one side gains on average, as a share of the bet. A house edge of 0.5% costs you 0.50 for "
            "each 100 that you bet.",
            ("house edge",),
        ),
        Term("Favourite", "The side that is more likely to win. The other is the underdog.", ("underdog",)),
        Term(
            "Best play",
            "The move that gains most on average, given every card seen. It sometimes differs from the "
            "chart's.",
            ("perfect play", "perfect"),
        ),
        Term("Estimate", "A figure that is close but not exact. It is marked ≈.", ("≈",)),
        Term("Review", "A look back at a game, which grades each decision and tells skill from luck."),
        Term(
            "Standard",
            "The play that your decisions are judged by: the chart, the chart with a count, or perfect play.",
        ),
        Term("Accuracy", "The share of your decisions or answers that were right."),
        Term("Skill", "The share of a player's decisions that were by the book. Luck has no part in it."),
        Term("Luck", "What you really won or lost, less what your bets and decisions come to on average."),
        Term(
            "Grade", "How bad a wrong move was, going by its cost: what it gives away on average.", ("cost",)
        ),
        Term("Slip", "A wrong move that gives away under 2% of the bet on average."),
        Term("Mistake", "A wrong move. As a grade, one that gives away 2% to 10% of the bet on average."),
        Term("Blunder", "A wrong move that gives away 10% of the bet or more on average."),
        Term(
            "Run",
            "Rounds won, or lost, one after another. A round that breaks even does not end it.",
            ("best run", "worst run"),
        ),
        Term(
            "Biggest rise",
            "The most that your winnings ever climbed from a low point. The biggest fall is the most that "
            "they dropped from a high one.",
            ("biggest fall",),
        ),
        Term(
            "Drill",
            "Practice questions with no money at stake. A hand that you miss is due again sooner.",
            ("train", "due"),
        ),
    ),
    "Counting cards": (
        Term(
            "Count",
            "A tally of the cards seen, which tells whether those left are rich in tens and aces. If they "
            "are, the game is better for you.",
            ("counting", "card counting", "counting system", "system"),
        ),
        Term("Tag", "What a counting system adds to the count for a card, such as +1 for a five."),
        Term(
            "Running count",
            "The tags of all the cards seen since the shuffle, added to the system's starting number, which "
            "is mostly 0.",
        ),
        Term("True count", "The running count divided by the number of decks not yet seen.", ("true",)),
        Term(
            "Balanced",
            "A system whose tags add up to 0 over a deck. An unbalanced one goes by the running count "
            "alone, which says most near one value, its pivot.",
            ("unbalanced", "pivot"),
        ),
        Term(
            "Hi-Lo",
            "The most common counting system: +1 for 2 to 6, 0 for 7 to 9, and -1 for tens and aces.",
            ("hilo",),
        ),
        Term(
            "KO",
            "A counting system like Hi-Lo in which 7 is +1 too, so that it needs no true count.",
            ("knock-out",),
        ),
        Term(
            "Hi-Opt II",
            "Like Omega II, Zen and Halves, a counting system with finer tags than Hi-Lo. It is a little "
            "stronger, and harder to keep.",
            ("hi-opt", "omega", "omega ii", "zen", "halves"),
        ),
        Term(
            "Index",
            "The count at which a move other than the chart's becomes right. That move is an index play, or "
            "deviation. To go against it is a departure.",
            ("indices", "index play", "deviation", "departure"),
        ),
        Term(
            "Ramp",
            "How much to bet at each count: more as it rises. Flat bets never change.",
            ("bet spread", "spread", "flat"),
        ),
        Term(
            "Penetration",
            "How much of the shoe is dealt before a shuffle. The more, the more counting is worth.",
        ),
        Term(
            "Unseen",
            "The cards that you have not seen since the shuffle: those in the shoe, and a hidden hole card.",
        ),
        Term("Quiz", "A question, every so many rounds, about what the running count is.", ("quizzes",)),
    ),
    "Simulations": (
        Term(
            "Simulation",
            "A great many rounds played by the computer, to measure how a way of playing does.",
            ("simulate", "simulator"),
        ),
        Term("Unit", "One minimum bet."),
        Term(
            "Standard deviation",
            "How far one round's result typically lies from the average. The variance is its square.",
            ("variance",),
        ),
        Term(
            "Interval",
            "The margin of error, marked ±. The true figure lies within it 95 times in 100.",
            ("±", "precision"),
        ),
        Term("Median", "The middle result: half are better, and half worse."),
        Term(
            "N0",
            "How many rounds it takes for the average win to grow as large as the typical swing of luck. "
            "Fewer is better.",
        ),
        Term(
            "SCORE",
            "The average win in 100 rounds from a bankroll of 10,000, with bets sized to grow it fastest. "
            "It compares games and systems fairly.",
        ),
        Term("Risk of ruin", "The chance of losing the whole bankroll, if you play on for ever.", ("ruin",)),
        Term(
            "Kernel",
            "The simulator's fast way to play rounds. What it cannot do is played on the engine, which "
            "deals ordinary games.",
            ("engine",),
        ),
    ),
}
