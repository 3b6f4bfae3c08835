"""Documents for auditors, managers and regulators."""
