"""Reports for auditors, managers and regulators, as pages, PDFs and spreadsheets."""
