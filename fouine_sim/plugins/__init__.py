"""From a strategy to code that the engine calls: importing, compiling, guarding and pickling it."""
