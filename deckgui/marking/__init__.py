"""Marking what students' shuffle programs printed, and naming their mistakes."""
