"""A strategy of the Axelrod library as an agent."""

import axelrod

from hedgerow._classes import Agent, InputError
from hedgerow._core import Observation, Seat, Turn

ACTIONS = axelrod.Action.C, axelrod.Action.D


def _game(player: axelrod.Player, seat: Seat) -> axelrod.Game | None:
    """None stands for Axelrod's usual payoffs."""
    if seat.table is not None:
        (reward, sucker), (temptation, punishment) = seat.table
        return axelrod.Game(r=reward, s=sucker, t=temptation, p=punishment)
    if (seat.low, seat.high) != (0, 5) and "game" in (axelrod.Classifiers["makes_use_of"](player) or ()):
        raise InputError(f'{player} reads the payoffs; add "feedback": {{"reveal": true}}')
    return None


def agent_class(original: axelrod.Player) -> type[Agent]:
    if not axelrod.Classifiers.obey_axelrod(original):
        raise InputError(f"{original} reads or changes its opponent's code, which an agent here cannot reach")

    class Axelrod(Agent):
        def __init__(self, seat: Seat) -> None:
            if seat.actions != 2 or seat.others != [2]:
                raise InputError(f"{original} needs a game of two players with two actions each")
            self.rounds, self.action = seat.rounds, 0
            self.player, self.opponent = original.clone(), axelrod.Player()
            self.player.set_match_attributes(length=seat.rounds, game=_game(original, seat))

        def strategy(self, turn: Turn) -> int:
            if turn.round == 0:
                self.player.set_seed(turn.below(2**31 - 1))
            # Strategies do not expect the call that follows the last round.
            if turn.round < self.rounds:
                self.action = ACTIONS.index(self.player.strategy(self.opponent))
            return self.action

        def learn(self, seen: Observation) -> None:
            own, other = ACTIONS[seen.action], ACTIONS[seen.others[0]]
            self.player.update_history(own, other)
            self.opponent.update_history(other, own)

    return Axelrod
