"""Tools over a graph, the agent, and the ways to talk to them."""
