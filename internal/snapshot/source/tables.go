package source

import (
	"strconv"
	"strings"

	"ulpscope/internal/snapshot"
)

// tables are a schema's lanes and tuning as flat arrays.
type tables struct {
	sizes, zeros []int // by lane
	// plans has seven numbers for each lane, in the order of sending: the lane, its source, the gain, the pull,
	// where its trees of habits and of chances start, and 1 if it pivots.
	plans []int
	// trees starts with the status's. A fork is its clue plus 1, its limit, and where the tree above the limit
	// starts; the one below follows. A leaf is 0, and then either what its habit keeps and 1 if it falls, or
	// a count and where so many symbols' shares start.
	trees []int
	// spins says that some lane pivots, so that the code for it is needed.
	spins bool
}

func flatten(schema *snapshot.Schema) (t tables) {
	for _, lane := range schema.Lanes {
		t.sizes = append(t.sizes, int(lane.Size))
		t.zeros = append(t.zeros, int(lane.Zero))
		t.spins = t.spins || lane.Pivots
	}
	t.add(schema.Model.Status)
	for _, plan := range schema.Model.Plans {
		habits := t.add(plan.Habits)
		chances := t.add(plan.Tree)
		pivots := bit(schema.Lanes[plan.Lane].Pivots)
		t.plans = append(t.plans, plan.Lane, plan.Source, int(plan.Gain), int(plan.Pull), habits, chances, pivots)
	}
	return t
}

// add appends a tree, and returns where it starts.
func (t *tables) add(tree *snapshot.Tree) int {
	start := len(t.trees)
	switch {
	case !tree.IsLeaf():
		t.trees = append(t.trees, tree.Clue+1, tree.Limit, 0)
		t.add(tree.Below)
		above := t.add(tree.Above)
		t.trees[start+2] = above
	case tree.Costs == nil:
		t.trees = append(t.trees, 0, int(tree.Habit.Keep), bit(tree.Habit.Falls))
	default:
		t.trees = append(t.trees, 0, len(tree.Costs))
		for _, share := range tree.Starts[:len(tree.Costs)] {
			t.trees = append(t.trees, int(share))
		}
	}
	return start
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// rows lists numbers on lines of their own, each ending in a comma.
func rows(indent string, numbers []int) string {
	const width = 116
	var text strings.Builder
	column := width
	for _, n := range numbers {
		word := strconv.Itoa(n) + ","
		if column+len(word) >= width {
			text.WriteString("\n" + indent)
			column = len(indent)
		} else {
			word = " " + word
		}
		text.WriteString(word)
		column += len(word)
	}
	return strings.TrimPrefix(text.String(), "\n")
}
