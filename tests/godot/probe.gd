extends SceneTree
## For each job of res://jobs.json, saves pictures of a scene and says which points are solid.


func _initialize() -> void:
	await process_frame
	var solid: Array[Array] = []
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json")):
		var view: SubViewport = _view_of(job)
		root.add_child(view)
		await process_frame
		for shot: Dictionary in job["shots"]:
			view.get_child(-1).seek(shot["time_ms"])
			await RenderingServer.frame_post_draw
			var whole: Rect2i = Rect2i(Vector2i.ZERO, view.get_child(-1).get_meta("size"))
			view.get_texture().get_image().get_region(whole).save_png(shot["file"])
		await physics_frame
		await physics_frame
		solid.append(job["points"].map(_is_solid.bind(view.find_world_2d().direct_space_state)))
		ResourceSaver.save(view.get_child(-1).tile_set)  # As the editor does, unasked.
		view.free()
	FileAccess.open("res://results.json", FileAccess.WRITE).store_string(JSON.stringify(solid))
	quit()


func _view_of(job: Dictionary) -> SubViewport:
	var level: Node2D = load(job["scene"]).instantiate()
	level.paused = true
	var view: SubViewport = SubViewport.new()
	view.size = level.get_meta("size").maxi(64)  # Godot cannot read a tiny viewport in a shader.
	view.transparent_bg = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	if job["background"]:
		var background: ColorRect = ColorRect.new()
		background.color = Color(job["background"])
		background.size = view.size
		view.add_child(background)
	view.add_child(level)
	return view


func _is_solid(point: Array, space: PhysicsDirectSpaceState2D) -> bool:
	var query: PhysicsPointQueryParameters2D = PhysicsPointQueryParameters2D.new()
	query.position = Vector2(point[0], point[1])
	return not space.intersect_point(query).is_empty()
