"""Sends a legacy program's `import tensorflow` to the view, in its workers too."""
