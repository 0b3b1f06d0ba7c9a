package trace

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/show"
	"ulpscope/internal/snapshot/replay"
)

// An outcome is the most important thing that a study found.
type outcome int

const (
	valuesClamp outcome = iota
	overBudget
	alwaysOverMTU
	sometimesOverMTU
	withinBudget
	firstOverMTU
	fitsMTU
)

var answers = map[outcome]string{
	valuesClamp:      "Some values come back wrong",
	overBudget:       "Over budget",
	alwaysOverMTU:    "Too big for one packet",
	sometimesOverMTU: "Too big for one packet at times",
	withinBudget:     "Within budget",
	firstOverMTU:     "Small enough for one packet, after the first",
	fitsMTU:          "Small enough for one packet",
}

func (s *study) outcome() outcome {
	switch over := s.packetsOverMTU(); {
	case len(s.clampedFields()) > 0:
		return valuesClamp
	case s.args.Has("budget") && s.measured.Mean() > s.payloadBudget():
		return overBudget
	case over == s.measured.Packets:
		return alwaysOverMTU
	case over > 0:
		return sometimesOverMTU
	case s.args.Has("budget"):
		return withinBudget
	case s.passesMTU(int(s.measured.Sizes[0])):
		return firstOverMTU
	}
	return fitsMTU
}

func (s *study) clampedFields() (fields []int) {
	for i, result := range s.measured.Fields {
		if result.Clamped > 0 {
			fields = append(fields, i)
		}
	}
	return fields
}

func (s *study) passesMTU(payload int) bool {
	return int64(payload)+s.args.Int("overhead") > s.args.Int("mtu")
}

// packetsOverMTU counts among those that had a baseline.
func (s *study) packetsOverMTU() (count int) {
	for _, size := range s.measured.Sizes[s.lag:] {
		if s.passesMTU(int(size)) {
			count++
		}
	}
	return count
}

// rungRate is one client's bytes a second with a technique.
func (s *study) rungRate(technique replay.Technique) float64 {
	return s.bytesPerSecond(s.ladder.rungs[technique].Mean())
}

func (p *page) verdict() string {
	const worthSaying = 1.5 // times less than full state
	found := p.outcome()
	clauses := []string{lineRate(p.bytesPerSecond(p.measured.Mean())) + " a client"}
	switch {
	case found == valuesClamp:
		field := p.tolerances[p.clampedFields()[0]].field
		return fmt.Sprintf("%s: %s leaves its range. The snapshots take %s.", answers[found], field, clauses[0])
	case found == overBudget:
		clauses = append(clauses, "against "+p.budgetText())
	case found != withinBudget && p.ladder != nil:
		if ratio := p.rungRate(replay.Quantized) / p.rungRate(replay.EntropyCoding); ratio >= worthSaying {
			clauses = append(clauses, show.Down(ratio, 2)+" times less than full state")
		}
	}
	return answers[found] + ": " + strings.Join(append(clauses, p.fidelity()), ", ") + "."
}

// detail says what to do about a budget that cannot be met, and otherwise what the figure is set against.
func (p *page) detail() string {
	switch {
	case p.proposal != nil && !p.proposal.fits:
		return "Looser tolerances are not enough. Send fewer packets a second, or fewer entities to each client."
	case p.ladder == nil:
		return ""
	}
	return fmt.Sprintf("Each packet holds only what changed. Full state, packed to the same tolerances, takes %s. "+
		"The code is below.", lineRate(p.rungRate(replay.Quantized)))
}

// fidelity says what came back, by the position if there is one.
func (p *page) fidelity() string {
	i := p.positionField()
	if i < 0 || p.tolerances[i].size == 0 {
		i = slices.IndexFunc(p.tolerances, func(t tolerance) bool { return t.size > 0 })
	}
	if i < 0 {
		return "with every value exact"
	}
	t, subject := p.tolerances[i], p.tolerances[i].field
	if isPosition(t.field) {
		subject = "every position"
	}
	if math.IsInf(t.size, 0) {
		t.size = p.measured.Fields[i].Worst
	}
	within := t.text(t.size, p.args.Metres())
	if t.measure == plain && isPosition(t.field) {
		within += " units"
	}
	return fmt.Sprintf("with %s within %s", subject, within)
}

func isPosition(name string) bool {
	return slices.Contains([]string{"pos", "position", "loc", "location", "origin"}, strings.ToLower(name))
}

// positionField is the field that is called a position, or else the first vector of numbers; or −1.
func (p *page) positionField() int {
	best := -1
	for i, f := range p.feed.Schema.Fields {
		if f.Rotation == nil && f.Kind != "bool" && f.Count > 1 && (best < 0 || isPosition(f.Name)) {
			best = i
		}
	}
	return best
}
