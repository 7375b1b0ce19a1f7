"""Heaven & Ale once more, compiled by numba, for the many games that fitting and measuring need.

A player is the valuation's ledger with a few more entries, so the network reads candidates as they are.
It plays our board only, and leaves out choices that hardly matter: a cart always loads all it can.
numba caches by the date of ``table.py``, so touch that after changing another file.
"""
