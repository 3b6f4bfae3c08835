"""The floor's desk: calls, rulings, appeals and adjustments.

Each is an entry of its table's chain, written with its row in one transaction. The rows are for
finding them.
"""
