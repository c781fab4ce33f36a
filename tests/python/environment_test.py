import gc
import threading

import hedgerow
import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec


class Guess(hedgerow.Game):
    roles = [hedgerow.Role("guesser", 4, count=3)]

    def payoff(self, seat, actions):
        return -abs(actions[seat] - sum(actions) / 6)


ROADS = [{"name": "near", "cost": [0, 1]}, {"name": "far", "cost": [1, 1]}]
BRAESS = {"type": "network", "built_in": "braess", "trips_per_agent": 1000}
SCENARIOS = [
    *({"game": name} for name in ("matching_pennies", "prisoners_dilemma", "shapley", "stag_hunt")),
    {"game": "rock_paper_scissors", "agents": ["exp3", "open"], "feedback": {"noise": 1, "drop": 0.2}},
    {"game": {"type": "zero_sum", "payoffs": [[1, 2, 3], [3, 1, 0]]}, "feedback": "sampled"},
    {"game": {"type": "normal_form", "payoffs": np.arange(24).reshape(3, 2, 2, 2)}},
    {"game": {"type": "normal_form", "payoffs": np.eye(2), "symmetric": True, "population": "single"}},
    {"game": {"type": "sequence", "bernoulli": [0.2, 0.8]}},
    {"game": {"type": "congestion", "resources": ROADS, "players": 3}},
    {
        "game": {"type": "minority", "memory": 2},
        "agents": [{"type": "inductive", "count": 99}, "open", "open"],
    },
    {"game": {**BRAESS, "events": [{"round": 3, "close": "shortcut"}]}},
    {"game": BRAESS, "agents": [{"type": "open", "share": 0.5}, "hedge"]},
    {"game": Guess},
]


@pytest.mark.filterwarnings("ignore:(Observation|Agents have different|Environment has not)")
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_pettingzoos_own_tests_pass(scenario):
    def make():
        return hedgerow.parallel_env({**scenario, "rounds": 10})

    parallel_api_test(make())
    parallel_seed_test(make)
    api_test(parallel_to_aec(make()))


def test_a_learner_answers_and_the_table_pays():
    env = hedgerow.parallel_env({"game": "prisoners_dilemma", "agents": ["tit_for_tat", "open"], "rounds": 4})
    env.reset()
    steps = [env.step({"player_1": action}) for action in (1, 1, 0, 0)]
    assert [step[1]["player_1"] for step in steps] == [5, 1, 0, 3]
    assert [step[0]["player_1"]["observation"].tolist() for step in steps] == [
        [0, 1, 0],
        [0, 1, 1],
        [0, 0, 1],
        [0, 0, 0],
    ]
    assert [step[3]["player_1"] for step in steps] == [False, False, False, True]
    assert env.result.groups[1].payoff.mean == 9 / 4
    with pytest.raises(RuntimeError, match="reset"):
        env.step({"player_1": 0})


def test_every_seat_of_a_crowd_is_paid_for_its_own_action():
    env = hedgerow.parallel_env({"game": {"type": "minority", "players": 1101}})
    env.reset()
    for actions in np.random.default_rng(1).integers(2, size=(3, 1101)):
        _, rewards, *_ = env.step(dict(zip(env.agents, actions, strict=True)))
        sides = 1 - 2 * actions
        np.testing.assert_array_equal(list(rewards.values()), -sides * sides.sum())


def test_a_closed_road_is_masked():
    env = hedgerow.parallel_env({"game": {**BRAESS, "events": [{"round": 1, "close": "shortcut"}]}})
    before, _ = env.reset()
    after, *_ = env.step(dict.fromkeys(env.agents, 0))
    assert [shown["player_0"]["action_mask"].sum() for shown in (before, after)] == [3, 2]


def test_episodes_differ_and_repeat_from_a_seed():
    env = hedgerow.parallel_env({"game": "matching_pennies", "feedback": {"noise": 1}})

    def first_reward(seed=None):
        env.reset(seed)
        return env.step(dict.fromkeys(env.agents, 0))[1]["player_0"]

    rewards = [first_reward(seed) for seed in (7, None, None, 7, None, None)]
    assert rewards[:3] == rewards[3:]
    assert len(set(rewards)) == 3


def test_mistakes_are_refused_and_no_thread_is_left():
    gc.collect()
    threads = threading.active_count()
    with pytest.raises(hedgerow.InputError, match="no seat is open"):
        hedgerow.parallel_env({"game": "stag_hunt", "agents": ["hedge", "hedge"], "rounds": 10**9})
    env = hedgerow.parallel_env({"game": "stag_hunt"})
    env.reset()
    for actions in ({"player_0": 0}, {"player_0": 0, "player_1": 2}, {"player_0": 0.5, "player_1": 0}):
        with pytest.raises(hedgerow.InputError, match="give a whole number from 0 to 1"):
            env.step(actions)
    assert env.step({"player_0": 0, "player_1": 0})[1] == {"player_0": 4, "player_1": 4}
    del env
    gc.collect()
    assert threading.active_count() == threads
