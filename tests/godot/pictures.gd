extends RefCounted
## Saves the pictures that res://shots.json asks for.


static func take_all(tree: SceneTree) -> void:
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://shots.json")):
		var view: SubViewport = SubViewport.new()
		view.transparent_bg = true
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		var level: Node2D = load(job["scene"]).instantiate()
		level.paused = true
		view.size = level.get_meta("size")
		if job["background"]:
			var background: ColorRect = ColorRect.new()
			background.color = Color(job["background"])
			background.size = view.size
			view.add_child(background)
		view.add_child(level)
		tree.root.add_child(view)
		await tree.process_frame
		for shot: Dictionary in job["shots"]:
			level.seek(shot["time_ms"])
			await RenderingServer.frame_post_draw
			view.get_texture().get_image().save_png(shot["file"])
		view.free()
