"""These tests run the API and the pages in the test process, on a test database."""
