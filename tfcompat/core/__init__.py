"""The lazy overlay modules, the import hook and the modes."""
