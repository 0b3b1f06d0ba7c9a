package gltf

func scaledRoot(scale float64, children []int) object {
	return object{"name": "root", "scale": []float64{scale, scale, scale}, "children": children}
}

// scaleScenes puts each scene under a node with the scale. A node may have only one parent, so where there
// are several scenes, which may share roots, each root gets its own.
func (r *rewriter) scaleScenes(scale float64) {
	scenes := r.doc.get("scenes")
	parents := map[int]int{}
	for _, s := range scenes.items {
		var roots, held []int
		for _, ref := range s.get("nodes").items {
			node := ref.follow("nodes")
			switch {
			case node.get("skin").exists() && !node.get("children").exists():
				roots = append(roots, node.index) // its joints scale it, and validators want it at the root
			case scenes.len() == 1:
				held = append(held, node.index)
			default:
				if _, made := parents[node.index]; !made {
					parents[node.index] = r.doc.add("nodes", scaledRoot(scale, []int{node.index}))
				}
				roots = append(roots, parents[node.index])
			}
		}
		if held != nil {
			roots = append(roots, r.doc.add("nodes", scaledRoot(scale, held)))
		}
		if roots != nil {
			s.set("nodes", r.doc.encode(roots))
		}
	}
}
