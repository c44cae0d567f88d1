"""The slow and obvious way: follow every hole card and every draw, in the order that they really come."""

from functools import cache

from blackjack.engine import laws


def take(shoe, value):
    return (*shoe[: value - 1], shoe[value - 1] - 1, *shoe[value:])


def draws(shoe):
    return [(value, count / sum(shoe)) for value, count in enumerate(shoe, start=1) if count]


def values(position):
    """Stand, hit and double. A belief gives each hole card that is still possible its weight."""
    rules, rotation = position.rules, position.rules.turn_order == "rotation" and not position.dealer.stood

    def rest(unseen, hole):
        return take(unseen, hole) if hole else unseen

    @cache
    def finish(total, dealer, shoe):
        if laws.dealer_draws(rules, *dealer):
            return sum(p * finish(total, laws.add_card(*dealer, v), take(shoe, v)) for v, p in draws(shoe))
        return laws.net_gain(rules, laws.showdown(total, dealer[0]), 1)

    def stand(hand, shown, unseen, belief):
        gain = 0
        for hole, weight in belief.items():
            dealer = laws.add_card(*shown, hole)
            blackjack = rules.hole_card == "none" and dealer[0] == 21
            gain += weight * (-1 if blackjack else finish(hand[0], dealer, rest(unseen, hole)))
        return gain

    def next_cards(unseen, belief):
        for value in range(1, 11):
            chances = {hole: dict(draws(rest(unseen, hole))).get(value, 0) for hole in belief}
            if after := {hole: belief[hole] * chance for hole, chance in chances.items() if chance}:
                yield value, take(unseen, value), after

    def draw(hand, shown, unseen, belief, then):
        gain = 0
        for value, left, after in next_cards(unseen, belief):
            grown = laws.add_card(*hand, value)
            gain += (
                -sum(after.values())
                if grown[0] > 21
                else (stand if grown[0] == 21 else then)(grown, shown, left, after)
            )
        return gain

    def decide(hand, shown, unseen, belief):
        return max(stand(hand, shown, unseen, belief), draw(hand, shown, unseen, belief, between))

    def between(hand, shown, unseen, belief):
        if not rotation:
            return decide(hand, shown, unseen, belief)
        drawing = {h: w for h, w in belief.items() if laws.dealer_draws(rules, *laws.add_card(*shown, h))}
        standing = {h: w for h, w in belief.items() if h not in drawing}
        gain = decide(hand, shown, unseen, standing) if standing else 0
        for value, left, after in next_cards(unseen, drawing):
            grown = laws.add_card(*shown, value)
            alive = {h: w for h, w in after.items() if laws.add_card(*grown, h)[0] <= 21}
            gain += (
                sum(after.values()) - sum(alive.values()) + (decide(hand, grown, left, alive) if alive else 0)
            )
        return gain

    belief = {hole: position.unseen[hole - 1] if hole else 1 for hole in position.dealer.possible()}
    belief = {hole: weight / sum(belief.values()) for hole, weight in belief.items() if weight}
    start = (position.total, laws.hand_total(position.dealer_cards), position.unseen, belief)
    return {"stand": stand(*start), "hit": draw(*start, between), "double": 2 * draw(*start, stand)}
