package cure

import (
	"math"
	"slices"
	"strings"

	"ulpscope/internal/formula/search"
	"ulpscope/internal/show"
)

// widener looks for the fewest declarations that must be single for the error to stay within a goal.
type widener struct {
	*finder
	goal          float64
	awayFromJumps bool // the usual error is judged, and not the worst
}

// widen aims at the goal. Failing that, it aims at the goal away from jumps, and then only at finite results.
func (c *finder) widen() *Cure {
	all := c.widenings()
	worst, _ := c.Findings.Worst()
	if len(all) == 0 || worst <= c.Goal {
		return nil
	}
	aims := []widener{{finder: c, goal: c.Goal}}
	if c.Jumps() && c.usual(c.Task) > c.Goal {
		aims = append(aims, widener{finder: c, goal: c.Goal, awayFromJumps: true})
	}
	if c.Findings.NonFinite != nil {
		aims = append(aims, widener{finder: c, goal: math.MaxFloat64})
	}
	for _, aim := range aims {
		if aim.seemsToPass(all) {
			return aim.fewest(all)
		}
	}
	return nil
}

// widenGuarded widens on top of a guard, for code that gives NaN in any precision and is too narrow as well.
func (c *finder) widenGuarded(cures []Cure) *Cure {
	at := slices.IndexFunc(cures, func(cure Cure) bool { return cure.Kind == Guard })
	if at < 0 {
		return nil
	}
	guard, guarded := cures[at], *c
	guarded.Task, _ = c.with(guard.Code)
	guarded.Findings = guard.Findings
	cure := guarded.widen()
	if !c.goesOn(guarded.err) || cure == nil {
		return nil
	}
	cure.Guarded, cure.Steps = true, slices.Concat(guard.Steps, cure.Steps)
	return cure
}

// passes reports whether the code with these edits stays finite and within the goal, as far as look can see.
// A point where it does not is tried first on all later edits.
func (c widener) passes(edits []widening, look func(search.Task) search.Findings) (search.Findings, bool) {
	task, ok := c.with(c.widenedSource(edits))
	if !ok || c.awayFromJumps && c.usual(task) > c.goal {
		return search.Findings{}, false
	}
	findings := look(task)
	worst, witness := findings.Worst()
	if findings.NonFinite == nil && (c.awayFromJumps || worst <= c.goal) {
		return findings, true
	}
	if !slices.ContainsFunc(c.points, func(point []float64) bool { return slices.Equal(point, witness) }) {
		c.points = append(c.points, witness)
	}
	return findings, false
}

func (c widener) seemsToPass(edits []widening) bool {
	_, ok := c.passes(edits, c.check)
	if ok {
		_, ok = c.passes(edits, c.searchBriefly)
	}
	return ok
}

// fewest tries the sets of edits from the smallest up, for as long as that is affordable.
func (c widener) fewest(all []widening) *Cure {
	tries, measurements := 60_000/(len(c.Program.Nodes)+50), 3
	for size := 1; size <= len(all) && tries > 0; size++ {
		for edits := range subsets(all, size) {
			if tries--; tries < 0 || c.err != nil {
				break
			}
			if !c.seemsToPass(edits) {
				continue
			}
			if findings, ok := c.passes(edits, c.measure); ok {
				return c.widenedCure(edits, findings, true)
			}
			if measurements--; measurements == 0 {
				tries = 0
			}
		}
	}
	return c.narrowOneByOne(all)
}

// narrowOneByOne starts with everything wide, and gives back each declaration that turns out not to matter.
func (c widener) narrowOneByOne(all []widening) *Cure {
	needed := slices.Clone(all)
	for i := len(needed) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(needed), i, i+1); c.seemsToPass(fewer) {
			needed = fewer
		}
	}
	for _, edits := range [][]widening{needed, all} {
		if findings, ok := c.passes(edits, c.measure); ok {
			return c.widenedCure(edits, findings, false)
		}
	}
	return nil
}

func (c widener) widenedCure(edits []widening, findings search.Findings, fewest bool) *Cure {
	cure := &Cure{Kind: Widen, Code: c.widenedSource(edits), Findings: findings, Fewest: fewest}
	if task, ok := c.with(cure.Code); ok && c.awayFromJumps {
		cure.AwayFromJumps, cure.Usual = true, c.usual(task)
	}
	var quoted []string
	for _, edit := range edits {
		for _, name := range edit.names {
			cure.Names = append(cure.Names, name)
			quoted = append(quoted, "`"+name+"`")
		}
	}
	wide := "full floats"
	if len(quoted) == 1 {
		wide = "a full float"
	}
	if strings.Contains(edits[0].text, "highp") {
		wide = "highp"
	}
	cure.Steps = []string{"make " + show.List(quoted, "and") + " " + wide}
	return cure
}

// subsets yields every choice of so many items, in order.
func subsets[T any](items []T, size int) func(yield func([]T) bool) {
	return func(yield func([]T) bool) {
		if size == 0 {
			yield(nil)
			return
		}
		for i := range len(items) - size + 1 {
			for rest := range subsets(items[i+1:], size-1) {
				if !yield(append([]T{items[i]}, rest...)) {
					return
				}
			}
		}
	}
}
