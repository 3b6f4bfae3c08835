"""The double-entry ledger, which docs/ledger.md describes."""
