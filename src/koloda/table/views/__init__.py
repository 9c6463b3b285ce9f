"""What each reader is shown. Every card of a deal in play leaves through `Reader.show`."""
