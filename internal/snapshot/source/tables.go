package source

import (
	"strconv"
	"strings"

	"ulpscope/internal/snapshot"
)

// tables are a schema's lanes and tuning as flat arrays.
type tables struct {
	Sizes, Zeros []int // by lane
	// Plans has five numbers for each lane, in the order of sending: the lane, its source, the gain, where its tree
	// starts, and 1 if it pivots.
	Plans []int
	// Trees starts with the status's. A fork is its clue plus 1, its limit, and where the tree above the limit
	// starts; the one below follows. A leaf is 0, a count, and where so many symbols' shares start.
	Trees []int
	// Pivots says that some lane does, so that the code for it is needed.
	Pivots bool
}

func flatten(schema *snapshot.Schema) (t tables) {
	for _, lane := range schema.Lanes {
		t.Sizes = append(t.Sizes, int(lane.Size))
		t.Zeros = append(t.Zeros, int(lane.Zero))
	}
	t.add(schema.Model.Status)
	for _, plan := range schema.Model.Plans {
		pivots := 0
		if schema.Lanes[plan.Lane].Pivots {
			pivots, t.Pivots = 1, true
		}
		t.Plans = append(t.Plans, plan.Lane, plan.Source, int(plan.Gain), len(t.Trees), pivots)
		t.add(plan.Tree)
	}
	return t
}

func (t *tables) add(tree *snapshot.Tree) {
	if tree.IsLeaf() {
		t.Trees = append(t.Trees, 0, len(tree.Costs))
		for _, start := range tree.Starts[:len(tree.Costs)] {
			t.Trees = append(t.Trees, int(start))
		}
		return
	}
	t.Trees = append(t.Trees, tree.Clue+1, tree.Limit, 0)
	above := len(t.Trees) - 1
	t.add(tree.Below)
	t.Trees[above] = len(t.Trees)
	t.add(tree.Above)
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
	return text.String()
}
