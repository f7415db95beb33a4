"""Left out."""

raise ImportError("tilereel.pyscroll leaves out the quadtree; try pygame.Rect.collidelistall")
