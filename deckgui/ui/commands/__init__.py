"""Every command of the window, once: its place, its keys, its work and when it is enabled.

Menus, buttons and the list of shortcuts all come from here.
"""
