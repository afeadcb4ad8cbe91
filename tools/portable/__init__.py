"""The chapters as plain notebooks, which need neither MyST nor the repository."""
