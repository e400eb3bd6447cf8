"""From a question's text to the entities, relations and facts that bear on it."""
