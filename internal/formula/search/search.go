package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"ulpscope/internal/formula/eval"
)

// QuickEffort is enough for a first impression. Efforts are counted in the steps of eval.Batch.Cost.
const QuickEffort = 8e6

// FullEffort grows with the components that a search must get right at once.
func (t Task) FullEffort() float64 { return 90e6 * float64(min(max(len(t.Free()), 1), 5)) }

// drawCost is what making one point costs, beside evaluating it.
const drawCost = 60

// climber is one place in the batch, with the worst point that it has seen.
type climber struct {
	point, best []float64
	score       float64 // the error at best
}

type searcher struct {
	*tally
	*Sampler
	effort   float64
	climbers []climber
}

// Search looks for the worst points. It samples, steers towards each operation's edge, and then varies the worst
// points that it has, letting the better ones slowly take the place of the rest.
func Search(ctx context.Context, task Task, effort float64, progress Progress) (Findings, error) {
	s := &searcher{tally: newTally(ctx, task, progress), Sampler: NewSampler(task), effort: effort}
	for range eval.Size {
		start := slices.Clone(task.Domain.Low)
		s.settle(start)
		s.climbers = append(s.climbers, climber{point: slices.Clone(start), best: start, score: -1})
	}
	s.round(func(c *climber) { s.Draw(c.point) })
	if len(s.free) == 0 {
		return s.finish()
	}
	for s.before(0.08) {
		s.round(func(c *climber) { s.Draw(c.point) })
	}
	s.approachEdges(0.25)
	if s.NonFinite != nil {
		s.effort = max(s.effort/3, 2*float64(s.batch.Cost)) // the worst is known, and the worst finite error matters less
	}
	s.climb(0.9)
	for s.FailsFrom != nil && s.before(1) {
		s.round(s.widenFailures)
	}
	return s.finish()
}

// before reports whether less than that share of the effort is spent.
func (s *searcher) before(share float64) bool {
	s.done = min(float64(s.batch.Cost)/s.effort, 1)
	return s.done < share && s.err == nil
}

// round has every climber try one point, and keep it if it is worse than its own worst.
func (s *searcher) round(choose func(*climber)) {
	b := s.batch
	for i := range s.climbers {
		choose(&s.climbers[i])
		b.Set(i, s.climbers[i].point)
	}
	b.Cost += eval.Size * int64(drawCost+40*len(s.Domain.Units))
	s.run(eval.Size)
	for i := range s.climbers {
		c := &s.climbers[i]
		if b.States[i] == 0 && b.Errors[i]-b.Slack[i] >= c.score {
			c.score = b.Errors[i] - b.Slack[i]
			copy(c.best, c.point)
		}
	}
}

func (s *searcher) climb(until float64) {
	const cullings = 24
	from := min(float64(s.batch.Cost)/s.effort, until)
	for culling := range cullings {
		s.cull()
		for s.before(between(from, until, float64(culling+1)/cullings)) {
			s.round(func(c *climber) {
				copy(c.point, c.best)
				s.vary(c.point)
			})
		}
	}
}

// cull moves the least successful climbers to the points of the most successful.
func (s *searcher) cull() {
	const culled = eval.Size / 5
	slices.SortStableFunc(s.climbers, func(a, b climber) int { return cmp.Compare(b.score, a.score) })
	for i := range culled {
		loser := &s.climbers[eval.Size-1-i]
		copy(loser.best, s.climbers[i].best)
		loser.score = s.climbers[i].score
	}
}

// widenFailures tries a point just outside the failures known.
func (s *searcher) widenFailures(c *climber) {
	change := float64(s.share() * halved(s.below(12)))
	if s.below(4) == 0 {
		change = float64(s.share() * halved(s.below(s.Domain.Precision.Bits())))
	}
	from, factor := s.FailsFrom, 1-change
	if s.below(4) == 0 {
		from, factor = s.FailsTo, 1+change
	}
	copy(c.point, from)
	if len(s.free) > 1 && s.below(2) == 0 {
		s.vary(c.point)
	}
	c.point[0] = s.Domain.Nearest(0, from[0]*factor)
	if s.below(16) == 0 {
		c.point[0] = s.Domain.Nearest(0, math.Abs(from[0])*0x1p-20)
	}
	s.settle(c.point)
}
