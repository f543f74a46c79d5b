"""The formula language: text to tree, tree to values, and conditions to the cheapest plan."""
