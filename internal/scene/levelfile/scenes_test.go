package levelfile

import (
	"slices"

	"ulpscope/internal/scene"
)

var (
	quarterTurn = []float64{-0.7071068, 0, 0, 0.7071068}
	oddTurn     = []float64{0.1825742, 0.3651484, 0.5477226, 0.7302967}
	inLevel     = scene.Vec{50_400, 20, -20_000}
)

// scenes are the things that real files hold, each in a far-off level. An object called "kept"
// must stay at the origin, and one called "whole" must keep its pivot.
var scenes = map[string]func(b *builder){
	"rooms and strays": func(b *builder) {
		far := b.node("far", object{"mesh": b.box(door.Moved(scene.Vec{-3e5, 0.1, 0}))})
		b.show(append(b.rooms(4), b.node("kept", object{"mesh": b.box(door)}), far)...)
	},
	"a folder at the origin": func(b *builder) {
		wing := b.node("wing", object{"children": b.rooms(4)})
		b.show(b.node("root", object{"children": []int{wing, b.node("kept", object{"mesh": b.box(door)})}}))
	},
	"a turned and scaled root": func(b *builder) {
		children := append(b.rooms(4), b.node("kept", object{"mesh": b.box(door)}))
		b.show(b.node("root", object{"children": children, "rotation": quarterTurn, "scale": []float64{0.01, 0.01, 0.01}}))
	},
	"matrices, mirrors and children of meshes": func(b *builder) {
		rooms := b.rooms(3)
		lamp := b.node("lamp", object{"mesh": b.box(door), "translation": inLevel, "rotation": oddTurn})
		b.at("nodes", rooms[0])["children"] = []int{lamp}
		mirror := b.node("mirror", object{"mesh": b.box(door), "matrix": []float64{-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 50_900, 0, -20_100, 1}})
		b.show(append(rooms, mirror)...)
	},
	"one mesh on several nodes": func(b *builder) {
		tile := b.box(scene.Box{Min: scene.Vec{0, 0.1, 0}, Max: scene.Vec{128, 3.3, 128}})
		nodes := append(b.rooms(2), b.node("kept", object{"mesh": tile}), b.node("tile", object{"mesh": tile, "translation": inLevel, "rotation": oddTurn}))
		for i := range 4 {
			nodes = append(nodes, b.node("tile", object{"mesh": tile, "translation": inLevel.Add(scene.Vec{128 * float64(i), 0, 0})}))
		}
		b.show(nodes...)
	},
	"one vertex array for several meshes": func(b *builder) {
		var points, colours []scene.Vec
		for i := range 24 {
			points, colours = append(points, room(i / 8).Corners()[i%8]), append(colours, scene.Vec{float64(i) / 24, 0, 1})
		}
		attributes, morph := object{"POSITION": b.vectors(points...), "COLOR_0": b.vectors(colours...)}, b.vectors(colours...)
		var nodes []int
		for i := range uint16(3) {
			var faces []uint16
			for _, corner := range boxFaces {
				faces = append(faces, corner+8*i)
			}
			primitive := object{"attributes": attributes, "indices": b.indices(faces), "targets": []any{object{"POSITION": morph}}}
			nodes = append(nodes, b.node("room", object{"mesh": b.mesh(primitive)}))
		}
		b.show(nodes...)
	},
	"interleaved, sparse and quantized": func(b *builder) {
		var mixed [][3]float32
		var small [][4]int16
		for _, p := range room(3).Corners() {
			mixed, small = append(mixed, [3]float32{0, 1, 0}, p.Narrow()), append(small, [4]int16{int16(p[0] / 2), int16(p[1] / 2), int16(p[2] / 2)})
		}
		view := b.view(mixed)
		b.at("bufferViews", view)["byteStride"] = 24
		normals := b.add("accessors", object{"type": "VEC3", "componentType": 5126, "count": 8, "bufferView": view})
		positions := b.add("accessors", object{"type": "VEC3", "componentType": 5126, "count": 8, "bufferView": view, "byteOffset": 12, "min": room(3).Min.Single(), "max": room(3).Max.Single()})
		woven := b.node("woven", object{"mesh": b.mesh(object{"attributes": object{"POSITION": positions, "NORMAL": normals}, "indices": b.indices(boxFaces)})})

		quantized := b.accessor("VEC3", 5122, 8, small)
		b.at("accessors", quantized)["min"], b.at("accessors", quantized)["max"] = small[0][:3], small[7][:3]
		b.at("bufferViews", b.at("accessors", quantized)["bufferView"].(int))["byteStride"] = 8
		b.use("KHR_mesh_quantization")
		b.add("extensionsRequired", "KHR_mesh_quantization")
		packed := b.node("packed", object{"scale": []int{2, 2, 2}, "mesh": b.mesh(object{"attributes": object{"POSITION": quantized}, "indices": b.indices(boxFaces)})})

		rooms := b.rooms(3)
		sparse, peak := b.at("accessors", b.at("meshes", 2)["primitives"].([]object)[0]["attributes"].(object)["POSITION"].(int)), room(0).Max.Add(scene.Vec{0, 99, 0})
		sparse["sparse"] = object{"count": 1, "indices": object{"bufferView": b.view([]uint8{7}), "componentType": 5121}, "values": object{"bufferView": b.view(peak.Narrow())}}
		sparse["max"] = peak.Single()
		b.show(append(rooms, woven, packed)...)
	},
	"strips, fans, lines and points": func(b *builder) {
		var primitives []object
		for mode := range 7 {
			primitives = append(primitives, object{"mode": mode, "attributes": object{"POSITION": b.vectors(room(mode).Corners()[:6]...)}})
		}
		b.show(b.node("mixed", object{"mesh": b.mesh(primitives...)}))
	},
	"animation": func(b *builder) {
		lift := b.node("whole", object{"mesh": b.box(room(3))})
		twin := b.node("whole", object{"mesh": b.box(door), "translation": inLevel})
		b.animate("translation", "CUBICSPLINE", b.vectors(scene.Vec{1, 2, 3}, scene.Vec{}, scene.Vec{4, 5, 6}, scene.Vec{7, 8, 9}, scene.Vec{0, 50, 0}, scene.Vec{3, 2, 1}), lift)
		b.animate("translation", "LINEAR", b.vectors(inLevel, inLevel.Add(scene.Vec{9, 0, 0})), twin, b.node("rail", object{"translation": inLevel, "children": []int{b.node("cart", object{"mesh": b.box(door)})}}))
		fan := b.node("hub", object{"translation": inLevel, "children": []int{b.node("blade", object{"mesh": b.box(door)})}})
		b.animate("rotation", "LINEAR", b.accessor("VEC4", 5126, 2, []float32{0, 0, 0, 1, 0, 0.6, 0, 0.8}), fan)
		b.show(append(b.rooms(3), lift, twin, twin+2, fan)...)
	},
	"a skin bound at the origin and posed in the level": func(b *builder) {
		tip := b.node("tip", object{"translation": []int{0, 100, 0}})
		hip := b.node("hip", object{"translation": inLevel, "children": []int{tip}})
		b.animate("translation", "LINEAR", b.vectors(inLevel, inLevel.Add(scene.Vec{0, 0, 30})), hip)
		primitive := b.boxPrimitive(door)
		var joints [8][4]uint8
		var weights [8][4]float32
		for i := range joints {
			joints[i][1], weights[i] = 1, [4]float32{0.75, 0.25}
		}
		primitive["attributes"].(object)["JOINTS_0"], primitive["attributes"].(object)["WEIGHTS_0"] = b.accessor("VEC4", 5121, 8, joints), b.accessor("VEC4", 5126, 8, weights)
		body := b.node("whole", object{"mesh": b.mesh(primitive), "skin": b.add("skins", object{"joints": []int{hip, tip}})})
		b.show(append(b.rooms(3), hip, body)...)
	},
	"two skinned meshes bound in the level, one of them with a transform": func(b *builder) {
		hip := b.node("hip", object{"translation": inLevel})
		b.animate("translation", "LINEAR", b.vectors(inLevel, inLevel.Add(scene.Vec{0, 0, 30})), hip)
		at := inLevel.Scale(-1).Narrow()
		unbind := b.accessor("MAT4", 5126, 1, []float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, at[0], at[1], at[2], 1})
		skin := b.add("skins", object{"joints": []int{hip}, "inverseBindMatrices": unbind})
		primitive := b.boxPrimitive(door.Moved(inLevel))
		primitive["attributes"].(object)["JOINTS_0"] = b.accessor("VEC4", 5121, 8, [8][4]uint8{})
		primitive["attributes"].(object)["WEIGHTS_0"] = b.accessor("VEC4", 5126, 8, slices.Repeat([]float32{1, 0, 0, 0}, 8))
		mesh := b.mesh(primitive)
		body := b.node("whole", object{"mesh": mesh, "skin": skin})
		twin := b.node("whole", object{"mesh": mesh, "skin": skin, "translation": []int{1, 0, 0}})
		b.show(append(b.rooms(3), hip, body, twin)...)
	},
	"instances": func(b *builder) {
		b.use("EXT_mesh_gpu_instancing")
		attributes := object{"TRANSLATION": b.vectors(inLevel, inLevel.Add(scene.Vec{700.3, 0, 90})), "SCALE": b.vectors(scene.Vec{1, 1, 1}, scene.Vec{2, 1, 3})}
		b.show(append(b.rooms(3), b.node("trees", object{"mesh": b.box(door), "extensions": object{"EXT_mesh_gpu_instancing": object{"attributes": attributes}}}))...)
	},
	"instances of a far-off mesh that a plain node uses too": func(b *builder) {
		b.use("EXT_mesh_gpu_instancing")
		mesh := b.box(room(0))
		instanced := func(translations ...scene.Vec) int {
			attributes := object{"TRANSLATION": b.vectors(translations...), "SCALE": b.vectors(scene.Vec{1, 1, 1}, scene.Vec{1.001, 2, 1})}
			return b.node("copies", object{"mesh": mesh, "extensions": object{"EXT_mesh_gpu_instancing": object{"attributes": attributes}}})
		}
		b.show(instanced(scene.Vec{0.3, 0, 0}, scene.Vec{7.001, 0, 0.7}), instanced(scene.Vec{0, 0.1, 9.1}, scene.Vec{1.1, 0, 3.3}), b.node("room", object{"mesh": mesh}))
	},
	"cameras, lights, textures and a second scene": func(b *builder) {
		b.use("KHR_lights_punctual")
		b.root["extensions"] = object{"KHR_lights_punctual": object{"lights": []any{object{"type": "point"}}}}
		lamp := b.node("whole", object{"mesh": b.box(door), "translation": inLevel, "extensions": object{"KHR_lights_punctual": object{"light": 0}}})
		eye := b.node("eye", object{"translation": inLevel, "camera": b.add("cameras", object{"type": "perspective", "perspective": object{"yfov": 1, "znear": 0.1}})})
		primitive := b.boxPrimitive(room(3))
		texture := b.add("textures", object{"source": b.add("images", object{"uri": "brick%20wall.png"})})
		primitive["material"] = b.add("materials", object{"name": "brick", "pbrMetallicRoughness": object{"baseColorTexture": object{"index": texture}}})
		primitive["attributes"].(object)["TEXCOORD_0"] = b.accessor("VEC2", 5126, 8, [16]float32{0.25, 0.5, 1})
		b.show(append(b.rooms(3), lamp, b.node("rig", object{"children": []int{eye}}), b.node("wall", object{"mesh": b.mesh(primitive)}))...)
		b.show(b.node("whole", object{"mesh": b.box(room(1))}))
	},
}

func built(name string) *builder {
	b := newBuilder()
	scenes[name](b)
	return b
}
