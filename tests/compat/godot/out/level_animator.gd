@tool
extends Node2D
## Plays the animations of a map from Tilereel, by the tables in its TileSet.
## Converting writes this file again, so extend it instead of editing it.

## A clip from [method trigger] has played to its end.
signal clip_ended(layer: TileMapLayer, cell: Vector2i, clip: String)

const _FLIPS: int = (
	TileSetAtlasSource.TRANSFORM_FLIP_H
	| TileSetAtlasSource.TRANSFORM_FLIP_V
	| TileSetAtlasSource.TRANSFORM_TRANSPOSE
)
const _TABLE_WIDTH: int = 1024

## Stops the animations and the triggered clips.
@export var paused: bool = false
## 1 is normal. A negative speed plays backwards.
@export var speed: float = 1.0
## Whether layers scroll by their parallax factors while a Camera2D is active.
@export var parallax: bool = true
@export_group("Written by Tilereel")
@export var tile_set: TileSet
@export var materials: Array[ShaderMaterial] = []

## The animations' clock, in milliseconds. Setting it is the same as [method seek].
var time_ms: float = 0.0:
	set(value):
		time_ms = value
		_show_time()

var _periods: PackedFloat64Array
var _frames: ImageTexture
var _clocks: ImageTexture
var _parallax_layers: Array[Node2D] = []
var _triggers: Dictionary[Array, _Trigger] = {}


class _Trigger:
	var clip: String
	var ends: PackedFloat64Array
	var tiles: Array
	var painted: Vector4i
	var shown: Vector4i
	var restores: bool
	var elapsed_ms: float = 0.0


# Notifications reach every script in a chain, so one that extends this needs no super() calls.
func _notification(what: int) -> void:
	if what == NOTIFICATION_READY:
		_load_tables()
		set_process(true)
	elif what == NOTIFICATION_PROCESS:
		if not paused:
			advance(get_process_delta_time() * 1000.0 * speed)
	elif what == NOTIFICATION_ENTER_TREE and not Engine.is_editor_hint():
		RenderingServer.frame_pre_draw.connect(_scroll_layers)
	elif what == NOTIFICATION_EXIT_TREE and not Engine.is_editor_hint():
		RenderingServer.frame_pre_draw.disconnect(_scroll_layers)


## Makes the animations jump to a time. Triggered clips do not jump.
func seek(to_ms: float) -> void:
	time_ms = to_ms


## Moves the animations and the triggered clips on, even while [member paused].
func advance(by_ms: float) -> void:
	time_ms += by_ms
	for place: Array in _triggers.keys():
		if place in _triggers:
			_play(place, by_ms)


## Plays a clip once on a cell. The cell then holds the last frame or, with [param restore], gets
## its tile back. Returns false if the cell is empty, or if the map has no such clip.
func trigger(layer: TileMapLayer, cell: Vector2i, clip: String, restore: bool = false) -> bool:
	var clips: Dictionary = tile_set.get_meta(&"_clips")
	var manners: Dictionary = tile_set.get_meta(&"_manners")
	var tile: Vector4i = _tile_at(layer, cell)
	if clip not in clips or tile.x < 0:
		return false
	var earlier: _Trigger = _triggers.get([layer, cell])
	var started: _Trigger = _Trigger.new()
	started.clip = clip
	started.ends = clips[clip]["ends"]
	started.tiles = clips[clip]["tiles"][manners.get(tile - Vector4i(0, 0, 0, tile.w & _FLIPS), 0)]
	started.painted = earlier.painted if earlier and earlier.shown == tile else tile
	started.restores = restore
	_triggers[[layer, cell]] = started
	_show_frame(layer, cell, started)
	return true


func _play(place: Array, by_ms: float) -> void:
	var playing: _Trigger = _triggers[place]
	var layer: TileMapLayer = place[0] if is_instance_valid(place[0]) else null
	var cell: Vector2i = place[1]
	if not layer or _tile_at(layer, cell) != playing.shown:  # The game has painted over it.
		_triggers.erase(place)
		return
	playing.elapsed_ms += by_ms
	_show_frame(layer, cell, playing)
	if playing.elapsed_ms >= playing.ends[-1]:
		_triggers.erase(place)
		if playing.restores:
			_paint(layer, cell, playing.painted)
		clip_ended.emit(layer, cell, playing.clip)


func _show_frame(layer: TileMapLayer, cell: Vector2i, playing: _Trigger) -> void:
	var step: int = mini(playing.ends.bsearch(playing.elapsed_ms, false), playing.ends.size() - 1)
	playing.shown = playing.painted
	if playing.tiles[step] != null:
		playing.shown = playing.tiles[step] + Vector4i(0, 0, 0, playing.painted.w & _FLIPS)
	_paint(layer, cell, playing.shown)


func _tile_at(layer: TileMapLayer, cell: Vector2i) -> Vector4i:
	var at: Vector2i = layer.get_cell_atlas_coords(cell)
	return Vector4i(layer.get_cell_source_id(cell), at.x, at.y, layer.get_cell_alternative_tile(cell))


func _paint(layer: TileMapLayer, cell: Vector2i, tile: Vector4i) -> void:
	layer.set_cell(cell, tile.x, Vector2i(tile.y, tile.z), tile.w)


func _load_tables() -> void:
	_parallax_layers.assign(find_children("*", "Node2D").filter(
		func(node: Node) -> bool: return node.has_meta(&"parallax")
	))
	_periods = tile_set.get_meta(&"_periods")
	if _periods.is_empty():
		return
	var table: PackedFloat32Array = tile_set.get_meta(&"_frames")
	var rows: int = ceili(table.size() / (4.0 * _TABLE_WIDTH))
	var bytes: PackedByteArray = table.to_byte_array()
	bytes.resize(16 * _TABLE_WIDTH * rows)
	_frames = ImageTexture.create_from_image(
		Image.create_from_data(_TABLE_WIDTH, rows, false, Image.FORMAT_RGBAF, bytes)
	)
	_clocks = ImageTexture.create_from_image(_read_clocks())
	# Set through the server, so that the editor does not save the tables into the scene.
	for each: ShaderMaterial in materials:
		var id: RID = each.get_rid()
		RenderingServer.material_set_param(id, &"frames", _frames.get_rid())
		RenderingServer.material_set_param(id, &"clocks", _clocks.get_rid())
		RenderingServer.material_set_param(id, &"sheet_count", tile_set.get_meta(&"_sheet_count"))


func _read_clocks() -> Image:
	var whole: float = int(time_ms)
	var clocks: Image = Image.create_empty(_periods.size(), 1, false, Image.FORMAT_RGF)
	for index: int in _periods.size():
		var period: float = _periods[index]
		clocks.set_pixel(index, 0, Color(fposmod(whole, period) if period > 0 else whole, period, 0))
	return clocks


func _show_time() -> void:
	if _clocks:
		_clocks.update(_read_clocks())


# Only the picture scrolls. Positions and colliders stay where the map has them.
func _scroll_layers() -> void:
	var away: Vector2 = Vector2.ZERO
	if parallax and not _parallax_layers.is_empty() and get_viewport().get_camera_2d():
		var centre: Vector2 = make_canvas_position_local(get_viewport_rect().get_center())
		away = centre - get_meta(&"parallax_origin")
	for layer: Variant in _parallax_layers.filter(is_instance_valid):
		var node: Node2D = layer
		var shift: Vector2 = ((Vector2.ONE - node.get_meta(&"parallax")) * away).floor()
		RenderingServer.canvas_item_set_transform(node.get_canvas_item(), node.transform.translated(shift))
