package gltf

import (
	"encoding/json"
	"strconv"

	"ulpscope/internal/scene"
)

// moveNodes gives each node its new translation, and shifts its translation keyframes to match.
func (r *rewriter) moveNodes() {
	shifts := map[int]scene.Vec{}
	for i, node := range r.Level.Nodes {
		if shift := r.plan.Moves[i].Translation.Sub(node.Local.Translation); shift != (scene.Vec{}) {
			shifts[r.nodes[i]] = shift
		}
	}
	stuck := r.sealedKeyframes(shifts)
	for _, animation := range r.doc.get("animations").items {
		r.shiftKeyframes(animation, shifts)
	}
	for i, index := range r.nodes {
		if _, moves := shifts[index]; moves && r.check(r.work.Did(200)) {
			setTranslation(r.node(i), r.plan.Moves[i].Translation)
		}
	}
	r.carry(stuck)
}

func setTranslation(node *value, translation scene.Vec) {
	var numbers []any
	for _, x := range translation {
		if !(x-x == 0) {
			node.fail("its transform is too extreme to move. Check its scale, and its parents'")
		}
		numbers = append(numbers, json.Number(strconv.FormatFloat(x+0, 'g', -1, 64)))
	}
	switch matrix := node.get("matrix"); {
	case matrix.len() == 16:
		list := matrix.list()
		copy(list[12:], numbers)
		matrix.put(node.doc.encode(list))
	case translation == scene.Vec{}:
		node.set("translation", nil)
	default:
		node.set("translation", node.doc.encode(numbers))
	}
}

func samplerOf(animation, channel *value) *value {
	ref := channel.get("sampler")
	sampler := animation.get("samplers").at(ref.whole())
	if !sampler.isObject() {
		ref.fail("the animation has no such sampler. Export it again")
	}
	return sampler
}

// sealedKeyframes takes out of shifts, and returns, the nodes whose translation keyframes are compressed.
func (r *rewriter) sealedKeyframes(shifts map[int]scene.Vec) map[int]scene.Vec {
	stuck := map[int]scene.Vec{}
	for _, animation := range r.doc.get("animations").items {
		for _, channel := range animation.get("channels").items {
			node, property := target(channel)
			shift, moves := shifts[node]
			if moves && property == "translation" && r.accessor(samplerOf(animation, channel).get("output"), 3, 3).sealed {
				stuck[node] = shift
				delete(shifts, node)
			}
		}
	}
	return stuck
}

func (r *rewriter) shiftKeyframes(animation *value, shifts map[int]scene.Vec) {
	channelsOf := map[int]int{}
	for _, channel := range animation.get("channels").items {
		channelsOf[channel.get("sampler").whole()]++
	}
	for _, channel := range animation.get("channels").items {
		node, property := target(channel)
		shift, moves := shifts[node]
		if !moves || property != "translation" {
			continue
		}
		animation.raw = animation.current()
		sampler := samplerOf(animation, channel)
		keys := r.accessor(sampler.get("output"), 3, 3)
		if r.doc.err != nil {
			return
		}
		if channelsOf[sampler.index]--; channelsOf[sampler.index] > 0 {
			samplers := append(sampler.parent.list(), clone(sampler.raw))
			animation.set("samplers", samplers)
			channel.set("sampler", len(samplers)-1)
			animation.raw = animation.current()
			sampler = animation.get("samplers").at(len(samplers) - 1)
			r.count(sampler.get("output"))
		}
		spline := sampler.get("interpolation").text() == "CUBICSPLINE"
		r.replaceVectors([]*value{sampler.get("output")}, noTarget, keys.count, func(i, axis int) float32 {
			if spline && i%3 != 1 {
				return float32(keys.number(i, axis)) // a tangent is a velocity
			}
			return float32(keys.number(i, axis) + shift[axis])
		})
		r.forget()
	}
}

// carry moves nodes whose keyframes cannot be edited, by giving each a parent that holds its shift.
func (r *rewriter) carry(stuck map[int]scene.Vec) {
	if len(stuck) == 0 {
		return
	}
	var lists []*value
	for _, node := range r.doc.get("nodes").items {
		if children := node.get("children"); children.exists() {
			lists = append(lists, children)
		}
	}
	for _, s := range r.doc.get("scenes").items {
		lists = append(lists, s.get("nodes"))
	}
	carriers := map[int]int{}
	for _, list := range lists {
		for _, ref := range list.items {
			node := ref.whole()
			if shift, is := stuck[node]; is {
				if _, made := carriers[node]; !made {
					carriers[node] = r.doc.add("nodes", object{"name": "shift", "translation": shift, "children": []any{node}})
				}
				ref.put(carriers[node])
			}
		}
	}
}
