package scene

import (
	"cmp"
	"slices"
)

// Role is what the mend does with an object.
type Role uint8

const (
	Main       Role = iota // part of the main cluster
	MovedStray             // apart from it, and moves with it
	KeptStray              // apart from it, and stays at the origin
	Backdrop               // a sky box around it or a ground plane under it, which moves with it
)

// findMain marks the strays among boxes, and returns the main cluster's box. The cluster grows from
// the weighted median until it holds most of the weight, then takes in whatever lies within reach.
func findMain(boxes []Box) ([]Role, Box) {
	weights, total := weigh(boxes)
	order := nearestFirst(boxes, BoxOf(median(boxes, weights, total)))
	core := 0
	for weight := 0.0; core < len(order) && weight <= total*0.500001; core++ {
		weight += weights[order[core]]
	}
	return grow(boxes, order, core)
}

// findAround is findMain for the cluster that holds one chosen box.
func findAround(boxes []Box, chosen int) ([]Role, Box) {
	order := nearestFirst(boxes, BoxOf(boxes[chosen].Centre()))
	return grow(boxes, order, slices.Index(order, chosen)+1)
}

func nearestFirst(boxes []Box, from Box) []int {
	return sortedBy(len(boxes), func(i int) float64 { return boxes[i].apart(from) })
}

// grow starts a cluster with the first core boxes in order. Whenever a later one lies within reach,
// it joins, with all that come before it.
func grow(boxes []Box, order []int, core int) ([]Role, Box) {
	main, members := NoBox(), 0
	for at, i := range order {
		if at >= core && boxes[i].apart(main) > reach(main, members) {
			continue
		}
		for ; members <= at; members++ {
			main = main.Union(boxes[order[members]])
		}
	}
	roles := make([]Role, len(boxes))
	for _, i := range order[members:] {
		roles[i] = MovedStray
	}
	return roles, main
}

// reach is how much empty space may lie between a cluster and another of its members.
// A few objects say little about a level's size, so they reach further.
func reach(cluster Box, members int) float64 {
	if members < 8 {
		return 3 * cluster.Size().Largest()
	}
	return cluster.Size().Largest()
}

// weigh gives each object its share of the count plus its share of the area. Objects piled at the
// origin weigh as one, so that a hundred doors do not outvote a few rooms.
func weigh(boxes []Box) (weights []float64, total float64) {
	area := func(b Box) float64 { return b.Size().Dot(b.Size()) }
	pile, inPile := NoBox(), 0
	counts, sizes := 0.0, 1e-300
	for _, box := range boxes {
		if aroundOrigin(box) {
			pile = pile.Union(box)
			inPile++
		} else {
			counts++
			sizes += area(box)
		}
	}
	var pileArea float64
	if inPile > 0 {
		if pileArea = area(pile); isFlat(pile) {
			pileArea = min(pileArea, groundWeight*sizes)
		}
		counts++
		sizes += pileArea
	}
	weights = make([]float64, len(boxes))
	for i, box := range boxes {
		if weights[i] = 1/counts + area(box)/sizes; aroundOrigin(box) {
			weights[i] = (1/counts + pileArea/sizes) / float64(inPile)
		}
		total += weights[i]
	}
	return weights, total
}

// groundWeight caps the area of a ground plane at the origin, as a multiple of all else. It then
// outweighs two objects elsewhere, but not three.
const groundWeight = 2.5

func isFlat(b Box) bool {
	size := b.Size()
	return 25*min(size[0], size[1], size[2]) <= size.Largest()
}

// aroundOrigin reports whether a box is no further from the origin than its own size.
func aroundOrigin(b Box) bool { return b.apart(Box{}) <= b.Size().Largest() }

func median(boxes []Box, weights []float64, total float64) (middle Vec) {
	for axis := range 3 {
		below := 0.0
		for _, i := range sortedBy(len(boxes), func(i int) float64 { return boxes[i].Centre()[axis] }) {
			middle[axis] = boxes[i].Centre()[axis]
			if below += weights[i]; below >= total/2 {
				break
			}
		}
	}
	return middle
}

// sortedBy returns 0 to n-1 in the order of their keys.
func sortedBy(n int, key func(int) float64) []int {
	order, keys := make([]int, n), make([]float64, n)
	for i := range n {
		order[i], keys[i] = i, key(i)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(keys[a], keys[b]), a-b) })
	return order
}

// shells groups the moving strays by their distance from a point, nearest first. Objects that
// touch always share a shell.
func shells(boxes []Box, roles []Role, from Vec) [][]int {
	var groups [][]int
	outer, point := -1.0, BoxOf(from)
	for _, i := range sortedBy(len(boxes), func(i int) float64 { return boxes[i].apart(point) }) {
		if roles[i] != MovedStray {
			continue
		}
		if boxes[i].apart(point) > outer {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], i)
		outer = max(outer, boxes[i].Less(from).Largest())
	}
	return groups
}

// atOrigin returns the strays that sit at the origin: no further from it than their own size, or
// than a hundredth of the way to the level.
func atOrigin(boxes []Box, roles []Role, main Box) (found []int) {
	toLevel := main.apart(Box{})
	for _, shell := range shells(boxes, roles, Vec{}) {
		nearest := boxes[shell[0]]
		away := nearest.apart(Box{})
		if away < toLevel/2 && away <= max(nearest.Size().Largest(), toLevel/100) {
			found = append(found, shell...)
		}
	}
	return found
}
