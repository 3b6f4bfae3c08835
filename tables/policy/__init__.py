"""Decides who may send a command, whether the table accepts it, and with what effect."""
