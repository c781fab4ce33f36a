"""Links to other packages. None of them is needed, or imported, until it is used."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any, Unpack

from hedgerow._classes import InputError
from hedgerow._job import Changes, Scenario, table
from hedgerow._result import Result

if TYPE_CHECKING:
    import axelrod
    import nashpy
    import networkx as nx

    from hedgerow._pettingzoo import Environment

Keys = dict[str, Any]


def recognise(value: object) -> Keys | None:
    """The keys for another package's object that stands in a scenario as it is."""
    if "nashpy" in sys.modules and isinstance(value, sys.modules["nashpy"].Game):
        return from_nashpy(value)
    kind = value if isinstance(value, type) else type(value)
    if "axelrod" in sys.modules and issubclass(kind, sys.modules["axelrod"].Player):
        return from_axelrod(value)
    return None


def from_nashpy(game: nashpy.Game) -> Keys:
    """A scenario's "game"."""
    return {"type": "normal_form", "payoffs": [matrix.tolist() for matrix in game.payoff_matrices]}


def to_nashpy(scenario: Scenario, **changes: Unpack[Changes]) -> nashpy.Game:
    """The two-player game of anything that `solve` takes."""
    import nashpy

    payoffs = table(scenario, **changes).payoffs()
    if len(payoffs) != 2:
        raise InputError(f"the game has {len(payoffs)} players, and Nashpy takes only two")
    return nashpy.Game(*payoffs)


def from_networkx(
    graph: nx.Graph, demand: Mapping[tuple[Hashable, Hashable], float], cost: str = "cost", **keys: object
) -> Keys:
    """A scenario's "game", for the trips from origin to destination in `demand`.

    An edge's attribute `cost` is a link's cost in any of its forms; `name`, `toll` and `open` are kept too,
    as are a node's `x` and `y` (or `pos`) and `through`. An undirected edge is a link each way.
    """
    if len(set(map(str, graph))) < len(graph):
        raise InputError("two nodes of the graph have the same name as text; relabel one")

    def node(name: Hashable, data: Keys) -> Keys:
        kept: Keys = {key: data[key] for key in ("x", "y", "through") if key in data}
        return {"name": str(name), **dict(zip("xy", data.get("pos", ()), strict=False)), **kept}

    def link(start: Hashable, end: Hashable, data: Keys) -> Keys:
        if cost not in data:
            raise InputError(
                f"the edge from {start} to {end} has no '{cost}'; set it, or name another by cost="
            )
        kept: Keys = {key: data[key] for key in ("name", "toll", "open") if key in data}
        return {
            "from": str(start),
            "to": str(end),
            "cost": data[cost],
            "two_way": not graph.is_directed(),
            **kept,
        }

    return {
        "type": "network",
        "nodes": [node(*own) for own in graph.nodes(data=True)],
        "links": [link(*own) for own in graph.edges(data=True)],
        "demand": [
            {"from": str(start), "to": str(end), "trips": trips} for (start, end), trips in demand.items()
        ],
        **keys,
    }


def to_networkx(result: Result) -> nx.MultiDiGraph:
    """A network as `run` or `solve` left it. Edges are keyed by name, and have the columns of links.csv."""
    import networkx as nx

    if "links" not in result.frames:
        raise InputError(
            "this result has no network; give one that `run` or `solve` found for a network game"
        )
    graph = nx.MultiDiGraph()
    for node in result.frames["nodes"].dropna(axis="columns", how="all").to_dict("records"):
        graph.add_nodes_from([(node.pop("node"), {**node, "through": bool(node["through"])})])
    for link in result.frames["links"].to_dict("records"):
        ends = link.pop("from"), link.pop("to"), link.pop("link")
        graph.add_edges_from([(*ends, {**link, "open": bool(link["open"])})])
    return graph


def from_axelrod(player: axelrod.Player | type[axelrod.Player]) -> Keys:
    """An agent or entrant, for a game of two players whose first action is to cooperate."""
    from hedgerow._axelrod import agent_class

    player = player() if isinstance(player, type) else player
    return {"type": agent_class(player), "name": str(player)}


def parallel_env(scenario: Scenario, **changes: Unpack[Changes]) -> Environment:
    """A PettingZoo environment. Its agents are the seats of the type "open", or all where none are listed."""
    from hedgerow._pettingzoo import Environment

    return Environment(scenario, **changes)
