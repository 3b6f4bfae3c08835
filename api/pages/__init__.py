"""Holds the views that render HTML pages. Their forms are sent to the API by `forms.js`."""
