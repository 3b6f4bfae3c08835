"""The rows that the floor keeps beside a table's commands: slips, visits, downs and rulings."""
