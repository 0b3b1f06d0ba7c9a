# Each question names a unit and gives its arguments. Each line of answers.txt is its answer.
extends SceneTree

UNITS

var questions = File.new()
var answers = File.new()
var buffer = StreamPeerBuffer.new()

func next():
	return questions.get_64()

func next_bytes():
	var data = []
	for _i in range(next()):
		data.append(next())
	return PoolByteArray(data)

# A caller's float is a double, so give one that only rounds to the float32 meant.
func next_float():
	buffer.seek(0)
	buffer.put_u32(next())
	buffer.seek(0)
	return buffer.get_float() * (1 + pow(2.0, -30))

func show(n):
	answers.store_string(" " + (str(n) if typeof(n) == TYPE_INT else "float"))

func show_float(x):
	buffer.seek(0)
	buffer.put_float(x)
	buffer.seek(0)
	var exact = typeof(x) == TYPE_REAL and buffer.get_float() == x
	buffer.seek(0)
	show(0x7FC00000 if is_nan(x) else buffer.get_32() & 0xFFFFFFFF if exact else -1)

GLUE

func _init():
	questions.open("res://questions.bin", File.READ)
	answers.open("res://answers.txt", File.WRITE)
	while questions.get_position() < questions.get_len():
		call("job%d" % next())
		answers.store_string("\n")
	answers.close()
	quit()
