"""The server: HTTP, the WebSocket and the store. docs/protocol.md describes what it says."""
