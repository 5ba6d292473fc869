"""Capturing, auditing, promoting and retiring knowledge."""
