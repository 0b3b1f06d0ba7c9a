package cure

import (
	"cmp"
	"slices"
	"strings"

	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/formula/syntax"
	"ulpscope/internal/pace"
)

// How far rewrites are looked for.
const (
	rewriteDepth  = 3     // rules applied one after another
	rewriteWidth  = 2     // candidates that the next rule starts from
	longestSite   = 400   // bytes of code that a rule is applied to
	rewriteEffort = 120e6 // in the steps of eval.Batch.Cost
)

type candidate struct {
	task     search.Task
	steps    []string
	findings search.Findings
}

// weight is the candidate's error, raised a little for each thing that makes the code slower or harder to read.
func (c candidate) weight() float64 {
	source := c.task.Program.File.Source
	cost := 1 + float64(0.08*float64(c.task.Program.Operations())) + float64(0.1*float64(len(c.steps)))
	return c.findings.FiniteError * (cost + float64(strings.Count(source, "fma(")))
}

func byMerit(a, b candidate) int {
	broken := func(c candidate) int {
		if c.findings.NonFinite != nil || c.findings.Finite == nil {
			return 1
		}
		return 0
	}
	length := func(c candidate) int { return len(c.task.Program.File.Source) }
	return cmp.Or(broken(a)-broken(b), cmp.Compare(a.weight(), b.weight()), length(a)-length(b))
}

// rewrite applies each rule at each place, keeps the best few results, and goes on from those.
func (c *finder) rewrite() *Cure {
	if worst, _ := c.Findings.Worst(); worst == 0 {
		return nil
	}
	original := candidate{task: c.Task, findings: c.check(c.Task)}
	seen := map[string]bool{c.Program.File.Source: true}
	var all []candidate
	front := []candidate{original}
	for range rewriteDepth {
		var next []candidate
		for _, from := range front {
			next = append(next, c.successors(from, seen, rewriteEffort/rewriteDepth/float64(len(front)))...)
		}
		slices.SortStableFunc(next, byMerit)
		all = append(all, next...)
		front = c.withSameReals(next, rewriteWidth)
	}
	all = slices.DeleteFunc(all, func(a candidate) bool { return !helps(a.findings, original.findings) })
	slices.SortStableFunc(all, byMerit)
	finalists := c.withSameReals(all, 4)
	for i := range finalists {
		finalists[i].findings = c.searchBriefly(finalists[i].task)
	}
	if len(finalists) == 0 {
		return nil
	}
	best := slices.MinFunc(finalists, byMerit)
	if !helps(best.findings, c.Findings) {
		return nil
	}
	return c.measured(Cure{Kind: Rewrite, Steps: distinct(best.steps), Code: best.task.Program.File.Source})
}

// distinct leaves out each step that repeats the rule of the one before.
func distinct(steps []string) []string {
	return slices.CompactFunc(steps, func(a, b string) bool { return strings.HasSuffix(a, b) || strings.HasSuffix(b, a) })
}

// withSameReals returns the first few candidates whose real result is seen to be the original's. The rules keep it, but for
// variables that change between their definition and their use, and for the odd point where a new divisor is zero.
func (c *finder) withSameReals(candidates []candidate, most int) []candidate {
	var kept []candidate
	for _, a := range candidates[:min(len(candidates), 4*most)] {
		if len(kept) < most && search.SameReals(c.Task, a.task, c.points[:min(len(c.points), 48)], 1e-14, 1e-200, nil) {
			kept = append(kept, a)
		}
	}
	return kept
}

func (c *finder) successors(from candidate, seen map[string]bool, effort float64) []candidate {
	var next []candidate
	w := newWriter(from.task.Program)
	for _, s := range c.suspectsFirst(w, from) {
		size := s.To - s.From
		if size > longestSite {
			continue
		}
		if effort -= float64(5000 * size); effort <= 0 || !c.goesOn(pace.Yield(c.ctx)) {
			return next
		}
		for _, p := range w.proposals(s.Expr) {
			source := w.replaced(s, p.code)
			if effort <= 0 || c.err != nil {
				return next
			}
			if seen[source] {
				continue
			}
			seen[source] = true
			task, ok := c.with(source)
			effort -= float64(300 * len(source))
			if !ok || task.Program.Precision != c.Program.Precision || len(task.Program.Notes) > len(c.Program.Notes) {
				continue
			}
			findings := c.check(task)
			effort -= float64(findings.Cost) + float64(3000*len(task.Program.Nodes))
			steps := append(slices.Clip(from.steps), w.instruction(p.rule, s, len(from.steps) == 0))
			next = append(next, candidate{task, steps, findings})
		}
	}
	return next
}

// instruction adds to the first rule where it applies, if that is a short part of the code.
func (w *writer) instruction(rule string, s site, first bool) string {
	text := w.of(s.Expr).text
	if !first || len(text) > 30 || 2*len(text) > len(w.source) || strings.Contains(text, "\n") {
		return rule
	}
	return "in `" + text + "`, " + rule
}

// suspectsFirst orders the sites by the error that arises within them, so that a long formula's effort goes there.
func (c *finder) suspectsFirst(w *writer, from candidate) []site {
	sites := w.sites()
	_, witness := from.findings.Worst()
	if witness == nil {
		return sites
	}
	steps, culprit := eval.At(w.program, c.Measure, witness).Steps()
	if culprit < 0 {
		return sites
	}
	blamed := w.program.Nodes[steps[culprit].Node].At
	distance := func(s syntax.Span) int {
		if s.Holds(blamed) {
			return 0
		}
		return min(max(s.From-blamed.To, blamed.From-s.To, 1), 1<<20)
	}
	slices.SortStableFunc(sites, func(a, b site) int { return cmp.Compare(distance(a.Span), distance(b.Span)) })
	return sites
}
