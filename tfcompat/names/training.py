"""contrib.training, contrib.opt, contrib.learn and the tutorials' data."""
