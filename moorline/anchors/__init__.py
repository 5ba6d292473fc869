"""Anchors bind an entry to code; pins record what that code was when someone vouched for it."""
