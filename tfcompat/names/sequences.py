"""Recurrent cells, decoders and CRFs."""
