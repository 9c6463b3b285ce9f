"""The offline site in a real browser. As a package, it has Chromium to itself."""
