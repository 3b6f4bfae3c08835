"""Declares hold'em and Omaha, the games with blinds and a shared board."""
