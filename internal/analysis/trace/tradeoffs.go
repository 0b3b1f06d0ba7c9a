package trace

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"ulpscope/internal/snapshot/replay"
	"ulpscope/internal/snapshot/tune"
	"ulpscope/internal/tool"
)

// tradeoffs is how the packets change with each field's tolerance, and with the baseline's age.
type tradeoffs struct {
	curves   []curve
	ages     []float64
	byAge    []float64 // mean bytes
	allTicks bool      // every age was tried on the whole recording
}

// A curve is the size of the packets, as a share of today's, at each of toleranceFactors.
type curve struct {
	field  int
	shares []float64
}

var toleranceFactors = []float64{0.25, 0.5, 1, 2, 4}

type tradeoffKey struct {
	studyKey
	tolerances string
}

var tradeoffMemo tool.Memoized[tradeoffKey, *tradeoffs]

func (s *study) weighTradeoffs(ctx context.Context, progress func(done float64)) (err error) {
	key := tradeoffKey{s.key(), fmt.Sprint(sizes(s.tolerances))}
	s.tradeoffs, err = tradeoffMemo.Get(ctx, s.env, key, func() (*tradeoffs, error) {
		t := &tradeoffs{allTicks: true}
		if err := s.weighAges(ctx, t, func(done float64) { progress(0.3 * done) }); err != nil {
			return nil, err
		}
		return t, s.weighTolerances(ctx, t, func(done float64) { progress(0.3 + 0.7*done) })
	})
	return err
}

func (s *study) weighAges(ctx context.Context, t *tradeoffs, progress func(done float64)) error {
	const mostValues = 400_000
	ages := []int{1, 2, 4, 8, 16, 32, s.lag}
	slices.Sort(ages)
	for i, age := range slices.Compact(ages) {
		progress(float64(i) / float64(len(ages)))
		traffic := s.measured.Traffic
		if age != s.lag {
			if 4*age > s.testing.Clock.Ticks {
				continue
			}
			course := replay.Excerpt(s.feed, age, mostValues)
			t.allTicks = t.allTicks && course.Whole
			var err error
			if traffic, err = replay.Weigh(ctx, s.feed, course); err != nil {
				return err
			}
		}
		t.ages = append(t.ages, float64(age))
		t.byAge = append(t.byAge, traffic.Mean())
	}
	return nil
}

// adjustable lists the fields that have a tolerance to trade, the costliest first.
func (s *study) adjustable() (fields []int) {
	for i, f := range s.feed.Schema.Fields {
		if tune.Adjustable(f) {
			fields = append(fields, i)
		}
	}
	results := s.measured.Fields
	slices.SortStableFunc(fields, func(a, b int) int { return cmp.Compare(results[b].Bits, results[a].Bits) })
	return fields
}

func (s *study) weighTolerances(ctx context.Context, t *tradeoffs, progress func(done float64)) error {
	const mostCurves = 4
	fields := s.adjustable()
	fields = fields[:min(len(fields), mostCurves)]
	if len(fields) == 0 {
		return nil
	}
	today, err := s.try(ctx, s.tolerances, false)
	if err != nil {
		return err
	}
	for i, field := range fields {
		c := curve{field: field}
		for j, factor := range toleranceFactors {
			progress((float64(i) + float64(j)/float64(len(toleranceFactors))) / float64(len(fields)))
			bytes := today
			if factor != 1 {
				if bytes, err = s.try(ctx, s.scaled(field, factor), false); err != nil {
					return ctx.Err() // a finer field can pass a schema's limits, which is no fault of the user's
				}
			}
			c.shares = append(c.shares, bytes/today)
		}
		t.curves = append(t.curves, c)
	}
	return nil
}

// scaled is the tolerances with one of them multiplied.
func (s *study) scaled(field int, factor float64) []tolerance {
	tolerances := slices.Clone(s.tolerances)
	tolerances[field].size *= factor
	return tolerances
}

// try tunes for other tolerances, and gives the mean bytes a packet. Unless it is thorough, it uses an excerpt.
func (s *study) try(ctx context.Context, tolerances []tolerance, thorough bool) (float64, error) {
	schema, err := s.fields(tolerances)
	if err != nil {
		return 0, err
	}
	effort, course := tune.Quick, replay.Excerpt(s.feed, s.lag, tune.Quick.Values)
	if thorough {
		effort, course = tune.Thorough, replay.Everything(s.testing.Recording, s.lag)
	}
	model, err := s.tune(ctx, s.tuningFeed.Refitted(schema), effort, func(float64) {})
	if err != nil {
		return 0, err
	}
	traffic, err := replay.Weigh(ctx, s.feed.Refitted(schema.With(model)), course)
	return traffic.Mean(), err
}

// withTolerances is the link to this page with other tolerances.
func (s *study) withTolerances(tolerances []tolerance) string {
	if s.given == nil {
		return s.args.With("tolerances", s.spellLossy(tolerances))
	}
	schema, err := s.fields(tolerances)
	if err != nil || !s.args.Has("file") {
		return ""
	}
	return s.args.With("fields", schema.Text())
}

// spellLossy leaves out the whole numbers that are exact anyway.
func (s *study) spellLossy(tolerances []tolerance) string {
	var lossy []tolerance
	for i, t := range tolerances {
		if t.size > 0 || s.feed.Schema.Fields[i].Components() > 0 {
			lossy = append(lossy, t)
		}
	}
	return spell(lossy, s.args.Metres())
}
