"""From a strategy to code that the engine calls. Start with compiling.py.

Built-in strategies go the same way as a user's plug-in, but come from the cache and have no checks.
"""
