"""Is a shuffle fair?"""
