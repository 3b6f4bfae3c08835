"""The room: its staff, audits, reports and jobs, its settings and the command line."""
