"""Signing up, in and out, and getting back in: django-allauth, fitted to the site."""
