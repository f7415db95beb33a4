extends SceneTree
## Godot's part of godot.py: it times frames, or saves a scene's first frames as pictures.


func _initialize() -> void:
	var words: PackedStringArray = OS.get_cmdline_user_args()
	if words[0] == "time":
		await _time_frames()
	else:
		await _save_frames(words[0], Vector2i(int(words[1]), int(words[2])), words[3], int(words[4]))
	quit()


## The two scenes take turns, so that other work on the machine slows both alike.
func _time_frames() -> void:
	var levels: Dictionary[String, Node2D] = {}
	var times: Dictionary[String, Array] = {}
	for name: String in ["still", "coast"]:
		levels[name] = load("res://%s/level.tscn" % name).instantiate()
		times[name] = []
	for turn: int in 10:
		for name: String in levels:
			root.add_child(levels[name])
			for frame: int in 25:
				var start: int = Time.get_ticks_usec()
				await process_frame
				if frame >= 5:
					times[name].append((Time.get_ticks_usec() - start) / 1000.0)
			root.remove_child(levels[name])
	var medians: Dictionary[String, float] = {}
	for name: String in levels:
		times[name].sort()
		medians[name] = times[name][times[name].size() >> 1]
		levels[name].free()
	FileAccess.open("res://times.json", FileAccess.WRITE).store_string(JSON.stringify(medians))


func _save_frames(scene: String, size: Vector2i, folder: String, count: int) -> void:
	var view: SubViewport = SubViewport.new()
	view.size = size
	view.transparent_bg = true
	view.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.add_child(load(scene).instantiate())
	root.add_child(view)
	for frame: int in range(1, count):
		await RenderingServer.frame_post_draw
		view.get_texture().get_image().save_png("%s/%d.png" % [folder, frame])
