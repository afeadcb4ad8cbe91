"""What several jobs need from the machine: its files, a cache, libraries and a browser."""
