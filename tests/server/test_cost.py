"""The plugin stays within its limits of natives a frame."""

import pytest
from cost import LIMITS, TICK, measure, start_battle


@pytest.mark.parametrize(("mode", "nests", "limit"), LIMITS)
def test_natives_in_a_frame(make_server, mode, nests, limit):
    server = make_server(tick_interval=TICK)
    start_battle(server, mode, nests)
    cost = measure(server)
    assert 0 < cost.natives <= limit, cost.commonest()
