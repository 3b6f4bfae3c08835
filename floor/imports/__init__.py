"""Imports of staff and players from CSV or XLSX files. An import saves every row or none."""
