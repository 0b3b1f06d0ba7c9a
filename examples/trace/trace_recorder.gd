# Godot 4. Put this on any node, and the bodies to record in the group "networked".
extends Node

var file = FileAccess.open("user://trace.csv", FileAccess.WRITE)
var tick = 0

func _ready():
	file.store_line("tick,entity,pos_x,pos_y,pos_z,rot_x,rot_y,rot_z,rot_w")

func _physics_process(_delta):
	for body in get_tree().get_nodes_in_group("networked"):
		var p = body.global_transform.origin
		var q = body.global_transform.basis.get_rotation_quaternion()
		file.store_line("%d,%d,%f,%f,%f,%f,%f,%f,%f" % [tick, body.get_instance_id(), p.x, p.y, p.z, q.x, q.y, q.z, q.w])
	tick += 1
