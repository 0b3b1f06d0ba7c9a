package gltf

import (
	"slices"
	"strconv"
	"strings"

	"ulpscope/internal/scene"
)

// pivotFree lists the extensions of a node that do not mind where its pivot is.
var pivotFree = []string{
	instancing, "KHR_node_visibility", "KHR_node_selectability", "KHR_node_hoverability",
	"KHR_xmp_json_ld", "EXT_instance_features", "EXT_structural_metadata",
}

func attachment(node *value) scene.Pin {
	for _, extension := range node.get("extensions").members() {
		if !slices.Contains(pivotFree, extension.key) {
			return scene.Attached
		}
	}
	if node.get("camera").exists() {
		return scene.Attached
	}
	return ""
}

func (f *File) pin(node int, why scene.Pin) { f.Level.Nodes[node].Pin = why }

// pinSkins pins every joint, and returns each skin's.
func (f *File) pinSkins(position []int) (skins [][]int) {
	for _, skin := range f.doc.get("skins").items {
		var joints []int
		for _, ref := range skin.get("joints").items {
			if joint := ref.follow("nodes").index; f.doc.err == nil {
				joints = append(joints, position[joint])
				f.pin(position[joint], scene.Attached)
			}
		}
		skins = append(skins, joints)
	}
	return skins
}

// pinAnimated pins the nodes that turn or scale about their pivots, and returns those that slide.
func (f *File) pinAnimated(position []int) (slides map[int]bool) {
	slides = map[int]bool{}
	for _, animation := range f.doc.get("animations").items {
		for _, channel := range animation.get("channels").items {
			switch node, property := target(channel); property {
			case "translation":
				slides[position[node]] = true
			case "rotation", "scale":
				f.pin(position[node], scene.Animated)
			}
		}
	}
	return slides
}

// target returns the node and property that a channel animates, or no property.
func target(channel *value) (node int, property string) {
	target := channel.get("target")
	if pointer, ok := strings.CutPrefix(target.get("extensions", "KHR_animation_pointer", "pointer").text(), "/nodes/"); ok {
		digits, property, _ := strings.Cut(pointer, "/")
		if node, err := strconv.Atoi(digits); err == nil && target.doc.get("nodes").at(node).exists() {
			return node, property
		}
	} else if ref := target.get("node"); ref.exists() {
		if node := ref.follow("nodes").index; target.doc.err == nil {
			return node, target.get("path").text()
		}
	}
	return 0, ""
}
