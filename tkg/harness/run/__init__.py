"""From a request to stored predictions."""
