"""The master shader: passes that hand a Layer along one link, and shaders that finish it.

Lengths are scene units, so that a material keeps its look with or without the rig.
"""
