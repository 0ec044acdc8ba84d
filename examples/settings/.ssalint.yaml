# This file marks the project's root. ssalint needs no settings to lint it.
