"""Write board_data/kreuz/duties.csv anew, after a change to the lines or the event cards."""

import csv

from kq_notebooks import kreuz
from kq_notebooks.files.disk import shipped
from kq_notebooks.kreuz.analysis.duties import DECK, FULL, fair_deck
from kq_notebooks.kreuz.files.components import duty_rows

if __name__ == "__main__":
    board = kreuz.load_board()
    deck = fair_deck(board, FULL, DECK, board.train("express", "München", ["Fulda", "Erfurt", "Berlin"]))
    with (shipped("board_data") / "kreuz/duties.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(duty_rows(deck))
