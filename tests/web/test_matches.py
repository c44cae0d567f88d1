"""A match at a served table."""

from serving import SCHEMA, served


def seated(server, name):
    player = server.client()
    joined = player.ask("join", name=name, money_cents=5000, buy_in=True)
    player.seat, player.token = joined["seat"], joined["token"]
    return player


def play_out(*players):
    """Everyone bets 10 and stands, until the table closes. Gives the last push."""
    by_seat = {each.seat: each for each in players}
    while (view := players[0].ask("view")["view"])["phase"] != "closed":
        if player := by_seat.get(view["turn"]["seat"] if view["turn"] else next(iter(view["to_bet"]), None)):
            move = {"play": ("act", {"action": "stand"}), "insurance": ("insure", {"take": False})}
            op, fields = move.get(view["phase"], ("ready", {"cents": 1000}))
            player.do(op, **fields)
        else:
            players[0].until(lambda message: "push" in message)
    return players[0].last_push()


def test_a_served_match_bets_in_turn_outlasts_a_restart_and_is_followed_by_another():
    with served("--match=2", "--chips=300", "--seed=3", "--away-after=0") as server:
        ann, bo = seated(server, "Ann"), seated(server, "Bo")
        assert [each["seat"] for each in bo.last_push()["limits"]] == [0]
        assert (bo.refused("ready", seat=1, cents=1000), bo.refused("buy", seat=1, cents=100)) == (
            "not_your_turn",
            "forbidden",
        )
        assert bo.refused("close") == "forbidden"
        ann.do("ready", cents=1000)
        bo.do("ready", cents=1000)
        server.stop()
    with served("--resume", "--away-after=0") as server:
        ann, bo = server.back(ann.token), server.back(bo.token)
        last = play_out(ann, bo)
        SCHEMA.validate(last)
        assert (last["view"]["round"], last["stage"]) == (2, "Match over")
        assert "the match" in last["ending"]["verdict"]
        chips = {seat["name"]: seat["money_cents"] for seat in last["view"]["seats"]}
        assert {each["name"]: each["cents"] for each in last["standings"]} == chips
        again = ann.ask("join", name="Ann", money_cents=0)["view"]
        assert (again["round"], again["match"]["rounds"], again["seats"][0]["chips_cents"]) == (0, 2, 30_000)


def test_someone_who_is_away_bets_the_minimum_and_the_match_goes_on():
    with served("--match=3", "--seed=3", "--away-after=1") as server:
        ann, _ = seated(server, "Ann"), seated(server, "Bo")
        view = play_out(ann)["view"]
        assert [seat["rounds"] for seat in view["seats"]] == [3, 3]
