"""Left out."""

raise ImportError("tilereel.pytmx leaves out the _sdl2 loader; give TiledMap an image_loader")
