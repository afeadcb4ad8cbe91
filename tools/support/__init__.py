"""What several jobs need from the machine: a cache, npm's packages and a browser."""
