extends SceneTree
## Plays the maps of test_play.py as a game would, and writes down what happens.

var _seen: Dictionary = {}


func _initialize() -> void:
	await process_frame
	for part: Callable in [_walk, _sort, _clock, _trigger, _data, _paint, _scroll, _doors, _example]:
		await part.call()
		for child: Node in root.get_children():
			child.queue_free()
		await process_frame
	FileAccess.open("res://results.json", FileAccess.WRITE).store_string(JSON.stringify(_seen))
	quit()


## A new instance of a scene, in a viewport and a world of its own.
func _open(scene: String = "yard/level") -> Node2D:
	var view: SubViewport = SubViewport.new()
	view.size = Vector2i(128, 96)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.add_child(load("res://maps/%s.tscn" % scene).instantiate())
	root.add_child(view)
	return view.get_child(0)


func _color_at(level: Node2D, x: int, y: int) -> String:
	await process_frame
	await RenderingServer.frame_post_draw
	return level.get_viewport().get_texture().get_image().get_pixel(x, y).to_html(false)


func _add_body(parent: Node, at: Vector2) -> CharacterBody2D:
	var body: CharacterBody2D = CharacterBody2D.new()
	var shape: CollisionShape2D = CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 2
	body.add_child(shape)
	body.position = at
	parent.add_child(body)
	return body


## The x at which a body stops that walks to the right along a row.
func _stop_on(level: Node2D, y: float) -> int:
	var body: CharacterBody2D = _add_body(level, Vector2(8, y))
	for step: int in 3:
		await physics_frame
	body.move_and_collide(Vector2(110, 0))
	var x: int = roundi(body.position.x)
	body.free()
	return x


func _walk() -> void:
	var level: Node2D = _open()
	_seen["stops"] = []
	for y: int in [8, 24, 72, 88]:
		_seen["stops"].append(await _stop_on(level, y))


func _sort() -> void:
	var level: Node2D = _open()
	var image: Image = Image.create_empty(8, 24, false, Image.FORMAT_RGB8)
	image.fill(Color.MAGENTA)
	var hero: Sprite2D = Sprite2D.new()
	hero.texture = ImageTexture.create_from_image(image)
	hero.offset.y = -12
	level.get_node("standing").add_child(hero)
	_seen["sorted"] = []
	for foot: Vector2 in [Vector2(40, 59), Vector2(40, 61), Vector2(104, 59), Vector2(104, 61)]:
		hero.position = foot
		_seen["sorted"].append(await _color_at(level, int(foot.x), 44))


func _clock() -> void:
	var level: Node2D = _open()
	var other: Node2D = _open()
	_seen["elapsed"] = []
	for speed: float in [1.0, 2.0, 0.0]:
		await process_frame
		level.speed = speed if speed > 0 else 1.0
		level.paused = speed == 0
		var before: float = level.time_ms
		for frame: int in 5:
			await process_frame
		_seen["elapsed"].append(roundi(level.time_ms - before))
	other.paused = true
	level.seek(99)
	other.seek(100)
	_seen["water"] = [await _color_at(level, 8, 40), await _color_at(other, 8, 40)]


func _trigger() -> void:
	var level: Node2D = _open()
	var walls: TileMapLayer = level.get_node("walls")
	var door: Vector2i = Vector2i(4, 1)
	_seen["ended"] = []
	level.clip_ended.connect(
		func(layer: TileMapLayer, cell: Vector2i, clip: String) -> void:
			_seen["ended"].append([layer.name, cell.x, cell.y, clip, roundi(level.time_ms)])
	)
	level.paused = true
	level.seek(0)
	_seen["started"] = [
		level.trigger(walls, door, "unknown"),
		level.trigger(walls, Vector2i(0, 5), "open"),
		level.trigger(walls, door, "open", true),
	]
	_seen["door"] = []
	for step: float in [99, 1, 199, 1]:
		level.advance(step)
		_seen["door"].append(await _color_at(level, 72, 24))
	level.trigger(walls, Vector2i(4, 0), "open")
	walls.erase_cell(Vector2i(4, 0))
	level.trigger(walls, door, "open")
	level.paused = false
	await level.clip_ended
	_seen["door"].append(await _color_at(level, 72, 24))
	_seen["through_door"] = await _stop_on(level, 24)
	_seen["door_flip"] = walls.is_cell_flipped_h(door)


func _data() -> void:
	var level: Node2D = _open()
	var tile: TileData = level.get_node("walls").get_cell_tile_data(Vector2i(4, 0))
	var tiles: TileSet = level.tile_set
	_seen["data"] = {}
	for index: int in tiles.get_custom_data_layers_count():
		var value: Variant = tile.get_custom_data_by_layer_id(index)
		_seen["data"][tiles.get_custom_data_layer_name(index)] = [
			type_string(tiles.get_custom_data_layer_type(index)),
			value.to_html() if value is Color else value,
		]
	ResourceSaver.save(tiles)
	_seen["objects"] = []
	for node: Node2D in level.get_node("marks").get_children():
		_seen["objects"].append({
			"node": [node.name, node.get_class(), node.position.x, node.position.y],
			"groups": node.get_groups(),
			"name": node.get_meta("name"),
			"properties": node.get_meta("properties"),
		})


func _paint() -> void:
	var level: Node2D = _open()
	var own: TileMapLayer = TileMapLayer.new()
	var ground: TileMapLayer = level.get_node("ground")
	own.tile_set = level.tile_set
	own.use_parent_material = true
	level.add_child(own)
	var water: Vector2i = Vector2i(0, 2)
	own.set_cell(Vector2i(7, 0), ground.get_cell_source_id(water), ground.get_cell_atlas_coords(water))
	level.paused = true
	level.seek(100)
	_seen["painted"] = await _color_at(level, 120, 8)
	own.set_cells_terrain_connect([Vector2i(1, 5), Vector2i(2, 5), Vector2i(3, 5)], 0, 0)
	_seen["terrain"] = [level.tile_set.get_terrain_name(0, 0)]
	for x: int in [1, 2, 3]:
		_seen["terrain"].append(own.get_cell_tile_data(Vector2i(x, 5)).get_custom_data("part"))


func _scroll() -> void:
	var level: Node2D = _open()
	var camera: Camera2D = Camera2D.new()
	camera.position = Vector2(84, 58)
	level.add_child(camera)
	level.paused = true
	level.seek(0)
	await _color_at(level, 0, 0)
	level.get_viewport().get_texture().get_image().save_png("res://scrolled.png")


func _doors() -> void:
	var town: Node2D = _open("world/town")
	var door: Area2D = town.get_node("Doors").get_child(0)
	_add_body(town, door.position)
	await door.body_entered
	await process_frame
	var room: Node2D = _open("world/" + door.get_meta("to"))
	_seen["world"] = {
		"scene": door.get_meta("scene"),
		"at": [door.position.x, door.position.y],
		"shares_tiles": room.tile_set == town.tile_set,
		"arrival": room.get_node("Arrivals/town").get_meta("from"),
		"sorts": town.get_node("standing").y_sort_enabled,
	}


func _example() -> void:
	var game: Node2D = load("res://game.tscn").instantiate()
	root.add_child(game)
	var things: TileMapLayer = game.get_node("Level/standing/things")
	for cell: Vector2i in things.get_used_cells():
		if things.get_cell_tile_data(cell).get_custom_data("colliders").any(
			func(collider: Dictionary) -> bool: return collider["class"] == "chest"
		):
			game.hero.global_position = things.to_global(things.map_to_local(cell)) + Vector2(0, 16)
	Input.action_press("ui_up")
	game.level.clip_ended.connect(
		func(_layer: TileMapLayer, _cell: Vector2i, clip: String) -> void: _seen["example"] = clip
	)
	await create_timer(1.5).timeout
