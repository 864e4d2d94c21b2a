"""The natives for followers among bodies, stucks on links and team costs."""

import pytest
from corridor import BLUE, RED, area, center, set_up
from sourcemod_host import NativeError, as_float, record
from test_bot_natives import bot_on, options

STILL = (0.0, 0.0, 0.0)


def update(sm, position):
    guidance = record("NavwiseGuidance")
    sm.call("FollowerUpdate", 5, position, STILL, True, guidance)
    return guidance


def path_cost(sm, team):
    bot, path = options(sm, "Bot", team=team, position=center(2)), record("NavwisePath")
    sm.call("PathFindSegments", bot, options(sm, "PathRequest", goal=center(4)), path)
    return path.cost


def test_a_teams_cost_is_paid_by_that_team_on_top_of_everyones(sm):
    set_up(sm)
    sm.call("CostSetArea", area(3), 1.0)
    sm.call("CostSetAreaFor", area(3), RED, 20.0)
    sm.call("CostSetLinkFor", area(3), area(4), BLUE, 300.0)
    assert [path_cost(sm, team) for team in (0, RED, BLUE)] == [501, 521, 801]
    assert as_float(sm.call("CostGetAreaFor", area(3), RED)) == 20
    assert as_float(sm.call("CostGetLinkFor", area(3), area(4), RED)) == 0


def test_a_followers_stuck_is_read_and_cleared(sm):
    set_up(sm)
    sm.call("FollowerStart", bot_on(sm, 2), options(sm, "Follow", goal=center(9)))
    for tick in range(40):
        sm.call("WorldSetTime", tick / 10)
        update(sm, center(2))
    sm.call("AreaRecordStuck", area(2))

    def stucks():
        penalty = sm.filled("AreaPenalty", area(2), of="NavwisePenalty")
        return penalty.stucks, sm.call("LinkStucks", area(2), area(3))

    assert stucks() == (2, 1)
    sm.call("LinkClearStucks", area(2), area(3))
    assert stucks() == (1, 0)
    sm.call("AreaClearStucks", area(2))
    assert stucks() == (0, 0)


def test_a_follower_steers_round_a_reported_enemy_and_not_round_a_teammate(sm):
    set_up(sm)
    sm.call("SettingsSet", "solid_bodies", "enemies")
    sm.call("FollowerStart", bot_on(sm, 2), options(sm, "Follow", goal=center(9)))
    x, y, z = center(2)
    for team, turns in ((BLUE, False), (RED, True)):
        sm.call("BodyReport", 9, team, (x + 80, y, z), STILL, 0.0, 0.0)
        assert (update(sm, center(2)).direction[1] != 0) == turns
    with pytest.raises(NativeError, match="the most is 256"):
        sm.call("BodyReport", 9, RED, (x, y, z), STILL, 300.0, 0.0)


def test_new_multipliers_make_a_follower_plan_again(sm):
    set_up(sm)
    sm.call("FollowerStart", bot_on(sm, 2), options(sm, "Follow", goal=center(9)))
    for repaths in (True, False):
        mud = record("NavwiseMultiplier", area=area(5), multiplier=3)
        sm.call("FollowerSetMultipliers", 5, mud, 2)
        assert update(sm, center(2)).repathed == repaths
