package tune

import (
	"context"
	"math"
	"slices"

	"ulpscope/internal/elementary"
	"ulpscope/internal/pace"
	"ulpscope/internal/snapshot"
)

// These were chosen by tuning on one half of a recording and measuring on the other.
const (
	// A leaf counts its parent's chances as this many examples.
	parentWeight = 200.0
	// This share of each symbol's count goes to the next class on either side, for ages that were not tuned for.
	blur = 0.04
)

// A bud is a leaf that may yet fork.
type bud struct {
	*lesson
	tree    *snapshot.Tree
	members []int32 // its examples
	chances []float64

	// Its best fork, and the bits that it saves beyond its price.
	clue, limit int
	saves       float64
}

// growForest makes a tree for each lesson. It takes the best fork of any tree next, until none pays or
// the trees' text would take more than room.
func growForest(
	ctx context.Context,
	lessons []*lesson,
	price float64,
	room int,
	progress func(done float64),
) ([]*snapshot.Tree, error) {
	const forkText = len(" 123>12 ")
	g := grower{price: price}
	var buds []*bud
	trees := make([]*snapshot.Tree, len(lessons))
	for i, l := range lessons {
		members := make([]int32, len(l.examples)/(len(l.clues)+1))
		for j := range members {
			members[j] = int32(j)
		}
		root := g.sprout(ctx, l, members, nil)
		trees[i] = root.tree
		room -= len(root.tree.Costs)
		buds = append(buds, root)
	}
	for fullRoom := room; ctx.Err() == nil; {
		best := 0
		for i, b := range buds {
			if b.saves > buds[best].saves {
				best = i
			}
		}
		parent := buds[best]
		if room < forkText+2*parent.symbols || parent.saves <= 0 {
			break
		}
		below, above := g.fork(ctx, parent)
		room -= forkText + len(below.tree.Costs) + len(above.tree.Costs) - len(parent.tree.Costs)
		clue := parent.clues[parent.clue]
		*parent.tree = snapshot.Tree{Clue: clue, Limit: parent.limit, Below: below.tree, Above: above.tree}
		buds[best] = below
		buds = append(buds, above)
		progress(math.Sqrt(1 - float64(room)/float64(fullRoom)))
	}
	return trees, context.Cause(ctx)
}

// A grower holds the counts of one bud at a time: by clue, value and symbol.
type grower struct {
	price  float64
	counts []int32
}

func (g *grower) fork(ctx context.Context, parent *bud) (below, above *bud) {
	isBelow := func(member int32) bool { return int(parent.example(member)[parent.clue]) <= parent.limit }
	low, high := partition(parent.members, isBelow)
	below = g.sprout(ctx, parent.lesson, low, parent.chances)
	above = g.sprout(ctx, parent.lesson, high, parent.chances)
	return below, above
}

const clueValues = snapshot.MaxClue + 1

// sprout makes the leaf for some examples, and finds its best fork. It stops counting once ctx has ended.
func (g *grower) sprout(ctx context.Context, l *lesson, members []int32, prior []float64) *bud {
	perClue := clueValues * l.symbols
	g.counts = slices.Grow(g.counts[:0], len(l.clues)*perClue)[:len(l.clues)*perClue]
	clear(g.counts)
	totals := make([]int32, l.symbols)
	for i, member := range members {
		if i%(1<<14) == 0 && pace.Yield(ctx) != nil {
			break
		}
		example := l.example(member)
		symbol := int(example[len(l.clues)])
		totals[symbol]++
		for clue, value := range example[:len(l.clues)] {
			g.counts[clue*perClue+int(value)*l.symbols+symbol]++
		}
	}
	b := &bud{lesson: l, members: members, chances: estimate(totals, prior)}
	b.tree = leaf(b.chances)
	// A fork pays if its two sides take less than this.
	worthwhile := entropy(totals)
	for _, count := range totals {
		if count > 0 {
			worthwhile -= g.price
		}
	}
	for clue := 0; clue < len(l.clues) && worthwhile > 0; clue++ {
		b.consider(clue, g.counts[clue*perClue:][:perClue], totals, worthwhile)
	}
	return b
}

// consider tries every limit on one clue.
func (b *bud) consider(clue int, counts, totals []int32, worthwhile float64) {
	below, above := make([]int32, len(totals)), slices.Clone(totals)
	left := int32(len(b.members))
	for limit := range snapshot.MaxClue {
		var moved int32
		for symbol, count := range counts[limit*len(totals):][:len(totals)] {
			below[symbol] += count
			above[symbol] -= count
			moved += count
		}
		if left -= moved; left == 0 {
			return
		}
		if moved == 0 {
			continue
		}
		if saves := worthwhile - entropy(below) - entropy(above); saves > b.saves {
			b.clue, b.limit, b.saves = clue, limit, saves
		}
	}
}

// entropy is the bits that the counted symbols would take, at their own rates.
func entropy(counts []int32) (bits float64) {
	total := 0
	for _, count := range counts {
		if count > 0 {
			total += int(count)
			bits -= float64(float64(count) * log2(int(count)))
		}
	}
	return bits + float64(float64(total)*log2(max(total, 1)))
}

var smallLogs = func() (logs [4096]float64) {
	for n := 1; n < len(logs); n++ {
		logs[n] = elementary.Log2(float64(n))
	}
	return logs
}()

func log2(n int) float64 {
	if n < len(smallLogs) {
		return smallLogs[n]
	}
	return elementary.Log2(float64(n))
}

// estimate turns counts into chances that allow for what was not seen. A root has no prior.
func estimate(counts []int32, prior []float64) []float64 {
	chances := make([]float64, len(counts))
	for symbol, count := range counts {
		chances[symbol] += float64(count)
		if prior == nil {
			chances[symbol] += 1 / float64(len(counts))
		} else {
			chances[symbol] += float64(parentWeight * prior[symbol])
		}
		// The same sign in the next class is two symbols away. No miss at all says little of its neighbours.
		for _, near := range []int{symbol - 2, symbol + 2} {
			if symbol > 0 && near > 0 && near < len(counts) {
				chances[near] += float64(blur * float64(count))
			}
		}
	}
	var total float64
	for _, chance := range chances {
		total += chance
	}
	for symbol := range chances {
		chances[symbol] /= total
	}
	return chances
}

// leaf rounds chances to costs, and leaves out the unlikely symbols at the end.
func leaf(chances []float64) *snapshot.Tree {
	const negligible = 4 * 12
	likeliest := slices.Max(chances)
	costs := make([]uint8, len(chances))
	for symbol, chance := range chances {
		costs[symbol] = uint8(math.Round(4 * elementary.Log2(min(likeliest/chance, 1<<(snapshot.MaxCost/4)))))
	}
	for costs[len(costs)-1] > negligible {
		costs = costs[:len(costs)-1]
	}
	return snapshot.NewLeaf(costs, len(chances))
}
