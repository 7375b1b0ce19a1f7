"""Write Germany's duties.csv and short_game.csv anew, after a change to the lines or the event cards."""

import csv

from kq_notebooks import kreuz
from kq_notebooks.files.disk import shipped
from kq_notebooks.kreuz.files.components import duty_rows
from kq_notebooks.kreuz.rules.pieces import Duty
from kq_notebooks.kreuz.solver.duties import DECK, FULL, short_journeys
from kq_notebooks.kreuz.solver.fairness import FairHands

if __name__ == "__main__":
    board = kreuz.load_board()
    fair = FairHands(board, FULL, board.train("express", "München", ["Fulda", "Erfurt", "Berlin"]))
    decks = {"duties": map(fair.hand, range(DECK)), "short_game": zip(short_journeys(board))}
    for name, hands in decks.items():
        rows = duty_rows(Duty(str(n), hand) for n, hand in enumerate(hands, 1))
        with (shipped("board_data") / f"kreuz/{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(rows)
