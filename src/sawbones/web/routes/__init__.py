"""Each module has a `router`, and the app includes them all."""
