"""The cage's counts of the boxes, and the jackpot funds that it keeps."""
