"""Joins the stages. Every command and the daemon run this one pipeline."""
