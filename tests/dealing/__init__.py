"""Tests the rules engine."""
