"""Sixteen tables to a register, from code that is written for one table.

While a loop is compiled, its Python runs once on stand-ins for the tables' numbers, and each
operation on those writes down a vector instruction. The instructions suit any CPU.
"""
