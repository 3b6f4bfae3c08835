"""A small room of each release, which every later release must open whole."""
