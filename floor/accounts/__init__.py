"""The staff's accounts, their API tokens, and the lockout after wrong PINs."""
