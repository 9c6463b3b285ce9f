"""A package, so that Playwright and its event loop stop before any other test runs."""
