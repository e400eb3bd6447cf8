"""Chat models, in-process or on a server, behind one interface."""
