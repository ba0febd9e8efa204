"""The `tfcompat` command."""
