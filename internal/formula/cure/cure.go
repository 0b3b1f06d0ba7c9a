// Package cure changes a formula's own code so that it loses less: by rewrites that keep its real result, by guards and
// replacements that change it, and by widening the fewest variables. Each change is measured as the original was.
package cure

import (
	"context"
	"math"

	"ulpscope/internal/formula"
	"ulpscope/internal/formula/search"
)

// Kind is what a cure does to the formula.
type Kind string

// The kinds. A Guard and a Replacement change the function; Wrap changes what is passed to it.
const (
	Rewrite     Kind = "rewrite"
	Guard       Kind = "guard"
	Replacement Kind = "replacement"
	Wrap        Kind = "wrap"
	Widen       Kind = "highp"
)

// Cure is a change, with the findings of the changed code.
type Cure struct {
	Kind     Kind
	Steps    []string // what to do, as instructions
	Code     string
	Findings search.Findings

	// Names are the variables widened, or the input wrapped.
	Names []string
	// Fewest says that every smaller set of variables was seen to fail.
	Fewest bool
	// Guarded says that a widening comes on top of a guard.
	Guarded bool
	// AwayFromJumps says that the worst error stays, at a jump, and that it is the usual error that falls: to Usual.
	AwayFromJumps bool
	Usual         float64
	// Period is what a wrapped input runs up to.
	Period float64
}

// Problem is a task that has been run.
type Problem struct {
	search.Task
	Ranges   []formula.Range
	Findings search.Findings
	Coarse   bool // an input's own steps are over the tolerance
	// Goal is the error that widening aims at: the tolerance, or what passes for fine without one.
	Goal float64
}

// finder tries changes to a problem's code. After its first error, it does no more work.
type finder struct {
	Problem
	ctx    context.Context
	points [][]float64 // that a change is first tried on
	report func()      // says that work goes on
	err    error
}

// Find returns the cures that help, at most one of each kind. It calls progress with the share done.
func Find(ctx context.Context, problem Problem, progress func(done float64)) ([]Cure, error) {
	const mostPoints = 500
	count := int(min(2*problem.Size(), mostPoints))
	c := &finder{Problem: problem, ctx: ctx, points: search.NewSampler(problem.Task).Points(count)}
	c.learn(problem.Findings)
	var cures []Cure
	widen := func() *Cure {
		if cure := c.widen(); cure != nil {
			return cure
		}
		return c.widenGuarded(cures)
	}
	methods := []func() *Cure{c.rewrite, c.guard, c.replace, c.wrap, widen}
	for i, method := range methods {
		c.report = func() { progress(float64(i) / float64(len(methods))) }
		if cure := method(); cure != nil && c.err == nil {
			cures = append(cures, *cure)
		}
	}
	return cures, c.err
}

// learn adds the points that some findings turned on to those that every change must pass.
func (c *finder) learn(f search.Findings) {
	for _, point := range [][]float64{f.Finite, f.NonFinite, f.FailsFrom, f.FailsTo} {
		if point != nil {
			c.points = append([][]float64{point}, c.points...)
		}
	}
}

// with returns the task for other code, if that compiles.
func (c *finder) with(code string) (search.Task, bool) {
	program, err := c.Program.Recompile(code)
	task := c.Task
	task.Program = program
	return task, err == nil && c.err == nil
}

// goesOn keeps the first error, and reports whether there has been none.
func (c *finder) goesOn(err error) bool {
	c.report()
	if c.err == nil {
		c.err = err
	}
	return c.err == nil
}

func (c *finder) keep(f search.Findings, err error) search.Findings {
	c.goesOn(err)
	return f
}

// check, searchBriefly and measure look at a task ever more closely. measure is what the original had.
func (c *finder) check(task search.Task) search.Findings {
	return c.keep(search.Check(c.ctx, task, c.points))
}

func (c *finder) searchBriefly(task search.Task) search.Findings {
	if task.Exhaustible() && task.Size() < 1e5 {
		return c.measure(task)
	}
	return c.keep(search.Search(c.ctx, task, search.QuickEffort, nil))
}

func (c *finder) measure(task search.Task) search.Findings {
	return c.keep(search.Run(c.ctx, task, func(float64, search.Findings) { c.report() }))
}

func (c *finder) usual(task search.Task) float64 {
	samples, err := search.Usual(c.ctx, task)
	if !c.goesOn(err) {
		return math.Inf(1)
	}
	return samples[0].Error
}

// worthwhile is the least gain that is worth changing code for.
const worthwhile = 1.9

// helps reports whether after is clearly better than before, and in no way worse.
func helps(after, before search.Findings) bool {
	switch {
	case after.Finite == nil:
		return false
	case after.NonFinite != nil:
		return before.NonFinite != nil && after.FiniteError*worthwhile < before.FiniteError
	}
	return before.NonFinite != nil || after.FiniteError*worthwhile < before.FiniteError
}

// measured returns the cure with its findings, or nil if it does not help.
func (c *finder) measured(cure Cure) *Cure {
	task, ok := c.with(cure.Code)
	if !ok {
		return nil
	}
	if cure.Findings = c.measure(task); !helps(cure.Findings, c.Findings) {
		return nil
	}
	return &cure
}
