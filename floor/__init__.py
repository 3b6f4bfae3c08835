"""The Django app that runs the card room: staff, floor calls, seating, audits, reports and jobs."""
