"""A checked library as a site: every address, and how to render it."""

from claimbook.rendering.routes import Body, Branch, Heading, Route

__all__ = ["Body", "Branch", "Heading", "Route"]
