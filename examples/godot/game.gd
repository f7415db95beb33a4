extends Node2D
## The arrow keys walk, and Space pauses the map. Walk into the chest to open it.

const SPEED: float = 60.0

var _is_chest_open: bool = false

@onready var level: Node2D = $Level
@onready var hero: CharacterBody2D = $Hero


func _ready() -> void:
	# The hero joins the layers of trees and houses, and is sorted among them by its feet.
	var standing: Node2D = $Level/standing
	standing.y_sort_enabled = true
	for layer: TileMapLayer in standing.get_children():
		layer.y_sort_enabled = true
	hero.reparent(standing)
	hero.global_position = $Level/marks/start.global_position
	level.clip_ended.connect(_on_clip_ended)


func _physics_process(_delta: float) -> void:
	if Input.is_action_just_pressed("ui_accept"):
		level.paused = not level.paused
	hero.velocity = SPEED * Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if hero.move_and_slide():
		_touch(hero.get_last_slide_collision())


func _touch(hit: KinematicCollision2D) -> void:
	var layer: TileMapLayer = hit.get_collider() as TileMapLayer
	if not layer or _is_chest_open:
		return
	var cell: Vector2i = layer.local_to_map(layer.to_local(hit.get_position() - hit.get_normal()))
	var tile: TileData = layer.get_cell_tile_data(cell)
	for collider: Dictionary in tile.get_custom_data("colliders") if tile else []:
		if collider["class"] == "chest":
			_is_chest_open = level.trigger(layer, cell, "chest-open")


func _on_clip_ended(_layer: TileMapLayer, cell: Vector2i, _clip: String) -> void:
	print("The chest at %s is open." % cell)
