"""Left out."""

raise ImportError("tilereel.pytmx leaves out the PySDL2 loader; give TiledMap an image_loader")
