"""The floor's desk: calls, rulings, appeals and adjustments.

Each of these is an entry in its table's history, and has a row so that it can be searched.
"""
