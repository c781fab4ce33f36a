"""A hedgerow agent. Change the class; the rest speaks the protocol.

As a child process, hedgerow starts it. To join `hedgerow serve`: python3 agent.py HOST PORT TOKEN
Print any notes to standard error, because standard output carries the moves.
"""

import json
import random
import socket
import sys
from typing import Any, TextIO

Message = dict[str, Any]


class Agent:
    """Plays the action that has paid best of late, and now and then another."""

    def __init__(self, game: Message, me: Message) -> None:
        self.explore = game["settings"].get("explore", 0.05)
        self.values = [me["high"]] * len(game["actions"])
        self.random = random.Random(me["seed"])

    def move(self, turn: Message) -> int | str | list[float]:
        """An action, by number or name, or a mixed strategy. turn.get("others") has their last moves."""
        if self.random.random() < self.explore:
            return self.random.randrange(len(self.values))
        return self.values.index(max(self.values))

    def learn(self, seen: Message) -> None:
        self.values[seen["action"]] += 0.2 * (seen["payoff"] - self.values[seen["action"]])


def play(incoming: TextIO, outgoing: TextIO, token: str = "") -> None:
    def send(answer: Message) -> None:
        outgoing.write(json.dumps(answer) + "\n")
        outgoing.flush()

    batches: dict[int, list[Agent]] = {}
    for line in incoming:
        message = json.loads(line)
        if message["type"] == "move":
            moves = []
            for agent, turn in zip(batches[message["batch"]], message["turns"], strict=True):
                if "seen" in turn:
                    agent.learn(turn["seen"])
                moves.append(agent.move(turn))
            send({"round": message["round"], "moves": moves})
        elif message["type"] == "start":
            batches[message["batch"]] = [Agent(message, me) for me in message["agents"]]
        elif message["type"] == "end":
            del batches[message["batch"]]
        elif message["type"] == "hello":
            send({"protocol": 1, "token": token})
        elif message["type"] == "bye" and token:
            print(message["reason"], file=sys.stderr)


if __name__ == "__main__":
    if len(sys.argv) == 4:
        with socket.create_connection((sys.argv[1], int(sys.argv[2]))) as server:
            play(server.makefile("r", encoding="utf-8"), server.makefile("w", encoding="utf-8"), sys.argv[3])
    else:
        play(sys.stdin, sys.stdout)
