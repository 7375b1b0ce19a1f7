"""All that has been played in a match: the tree of positions, and the sealed decisions not yet in it."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple

from .game import Step
from .players import Player

ROOT = 0


class Node(NamedTuple):
    """A position, and how it came about. Nodes refer to each other by their numbers."""

    state: Any
    parent: int = ROOT
    action: Any = None
    ply: int = 0
    chances: Mapping[str, int] = {}
    """How many rolls or draws of each kind lie on the way here. The next outcome depends on that alone."""
    stood_in: tuple[int, ...] = ()
    """The people for whom a bot chose the action."""


class History:
    """The tree of all positions played, with a cursor. Nothing leaves it, except by ``remove``.

    The *current line* runs from the root through the current position, and on through what can be redone. The
    *main line* from a node takes the first child each time. From the root it is the game that was played: a
    move takes the place of one that was taken back, and a variation becomes the main line when it is won, or
    played further, while that is unfinished.
    """

    def __init__(self, root: Node) -> None:
        self.nodes = [root]
        self.children: list[list[int]] = [[]]
        self.comments: dict[int, str] = {}
        self.line = [ROOT]
        self.ply = 0
        """The current position's place in the line."""
        self.edits = 0
        """Counts the changes to the tree. Moving about in it is none."""
        self._taken_back: frozenset[int] = frozenset()

    @property
    def here(self) -> int:
        return self.line[self.ply]

    @property
    def node(self) -> Node:
        return self.nodes[self.line[self.ply]]

    @property
    def end(self) -> int:
        """The last ply of the current line."""
        return len(self.line) - 1

    def state(self, ply: int) -> Any:
        return self.nodes[self.line[ply]].state

    def states(self) -> list[Any]:
        """From the start to the current position."""
        return [self.state(ply) for ply in range(self.ply + 1)]

    def step(self, ply: int) -> Step:
        """What was played at this ply of the current line."""
        return self.step_to(self.line[ply + 1])

    def step_to(self, number: int) -> Step:
        node = self.nodes[number]
        return Step(self.nodes[node.parent].state, node.action, node.state)

    def add(self, action: Any, state: Any, chance_kind: str | None, stood_in: tuple[int, ...] = ()) -> None:
        """Go on from the current position, where the line then ends. A known action leads to its old node."""
        here, parent, known = self.here, self.node, len(self.nodes)
        for number in self.children[here]:
            if str(self.nodes[number].action) == str(action):
                break
        else:
            chances = parent.chances
            if chance_kind:
                chances = {**chances, chance_kind: chances.get(chance_kind, 0) + 1}
            number = len(self.nodes)
            self.nodes.append(Node(state, here, action, parent.ply + 1, chances, stood_in))
            self.children.append([])
            self.children[here].append(number)
            self.edits += 1
        self.ply += 1
        self.line[self.ply :] = [number]
        if self._taken_back:
            self._taken_back -= {number}
            self.children[here].sort(key=self._taken_back.__contains__)
            self.edits += 1
        if number == known > self.ply:  # a new node, in a tree with more than one line
            main = self.nodes[self._main_end()]
            if not main.state.winners and (state.winners or self.ply > main.ply):
                self.promote()

    def go_to(self, ply: int) -> None:
        """Go to any position of the current line."""
        self.ply = ply
        self._taken_back = self._taken_back.difference(self.line[: ply + 1])

    def take_back(self, ply: int) -> None:
        """Go back to a ply by undoing. From the middle of a line, that is only browsing."""
        if self.ply == self.end or self.line[self.ply + 1] in self._taken_back:
            self._taken_back = self._taken_back.union(self.line[ply + 1 :])
        self.ply = ply

    def _main_end(self) -> int:
        return [ROOT, *self.main_line(ROOT)][-1]

    def prefer_won_line(self) -> None:
        """Make the current line the main line if only it has been won. A saved game may have them swapped."""
        if self.state(self.end).winners and not self.nodes[self._main_end()].state.winners:
            self.promote()

    def end_here(self) -> None:
        """Leave nothing to redo."""
        del self.line[self.ply + 1 :]

    def copy(self) -> "History":
        twin = copy(self)
        twin.nodes, twin.children = list(self.nodes), [list(each) for each in self.children]
        twin.comments, twin.line = dict(self.comments), list(self.line)
        return twin

    def path(self, number: int) -> list[int]:
        """The nodes from the root to this one."""
        backwards = [number]
        while backwards[-1] != ROOT:
            backwards.append(self.nodes[backwards[-1]].parent)
        return backwards[::-1]

    def main_line(self, number: int) -> Iterator[int]:
        """The nodes that follow this one."""
        while self.children[number]:
            number = self.children[number][0]
            yield number

    def below(self, number: int) -> list[int]:
        """This node, and all that follow it in any line."""
        found = [number]
        for each in found:
            found += self.children[each]
        return found

    def holds(self, number: int) -> bool:
        """Whether there is such a node, and it has not been removed."""
        if not 0 <= number < len(self.nodes):
            return False
        return all(each in self.children[self.nodes[each].parent] for each in self.path(number)[1:])

    def visit(self, number: int) -> None:
        """Go to any node. The current line stays if it holds that node, and is completed if cut short."""
        line = self.line if number in self.line else self.path(number)
        self.line = [*line, *self.main_line(line[-1])]
        self.go_to(self.line.index(number))

    def comment(self, words: str) -> None:
        self.comments[self.here] = words
        self.edits += 1

    def promote(self) -> None:
        """Make the current line the main line."""
        for number in self.line[1:]:
            siblings = self.children[self.nodes[number].parent]
            siblings.remove(number)
            siblings.insert(0, number)
        self.edits += 1

    def remove(self, number: int) -> None:
        """Delete this node and all that follows it, and go to the position before."""
        parent = self.nodes[number].parent
        self.children[parent].remove(number)
        self.line = [ROOT]
        self.visit(parent)
        self.edits += 1


class Decision(NamedTuple):
    """One seat's sealed decision."""

    seat: int
    action: Any
    by_stand_in: bool = False


class Sealed:
    """The decisions made so far in a sealed phase. They are in no state, history or saved file."""

    def __init__(self, players: Sequence[Player]) -> None:
        self._people = [seat for seat, player in enumerate(players) if not player.bot]
        self._bots = [seat for seat, player in enumerate(players) if player.bot]
        self.made: list[Decision] = []
        self.undone: list[Decision] = []

    @property
    def waiting(self) -> list[int]:
        """The seats that have yet to decide. People come first, so no bot's bid exists while they think."""
        decided = {decision.seat for decision in self.made}
        return [seat for seat in (*self._people, *self._bots) if seat not in decided]

    def add(self, decision: Decision) -> None:
        self.made.append(decision)
        self.undone = []

    def undo(self) -> None:
        """Take back a person's latest decision, and the bots' since."""
        self.undone.append(self.made.pop())
        while self.made and self._people and self.undone[-1].seat in self._bots:
            self.undone.append(self.made.pop())

    def redo(self) -> None:
        self.made.append(self.undone.pop())

    def clear(self) -> None:
        self.made, self.undone = [], []
