"""Left out."""

raise ImportError("tilereel.pytmx leaves out the pyglet loader; give TiledMap an image_loader")
