"""Left out."""

raise ImportError("tilereel.pyscroll leaves out the animation queue; the renderer times each tile")
