package snapshot

import (
	"fmt"
	"strconv"
	"strings"
)

// Tuning is spelt as
//
//	@model 1 entities=901 lag=6 lanes=8
//	@status TREE
//	@lane LANE SOURCE GAIN TREE
//
// with a @lane line for each lane, in the order of sending. SOURCE is a lane, or - for the lane's own motion.
// A TREE is a leaf, which is a word with one of costDigits for each cost; or CLUE>LIMIT and then two trees.
const (
	modelHeading = "@model %d entities=%d lag=%d lanes=%d"
	modelVersion = 1
	costDigits   = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXY"
	tuneAgain    = " Restore the schema, or remove its @ lines to tune it again."
)

func (m *Model) spell(text *strings.Builder) {
	fmt.Fprintf(text, modelHeading+"\n@status", modelVersion, m.Entities, m.Lag, len(m.Plans))
	m.Status.spell(text)
	for _, plan := range m.Plans {
		source := "-"
		if plan.Source != OwnMotion {
			source = strconv.Itoa(plan.Source)
		}
		fmt.Fprintf(text, "\n@lane %d %s %d", plan.Lane, source, plan.Gain)
		plan.Tree.spell(text)
	}
	text.WriteByte('\n')
}

func (t *Tree) spell(text *strings.Builder) {
	text.WriteByte(' ')
	if t.IsLeaf() {
		for _, cost := range t.Costs {
			text.WriteByte(costDigits[cost])
		}
		return
	}
	fmt.Fprintf(text, "%d>%d", t.Clue, t.Limit)
	t.Below.spell(text)
	t.Above.spell(text)
}

func parseModel(lines []line, lanes []Lane) (*Model, error) {
	m, first := &Model{}, lines[0]
	var version, count int
	_, err := fmt.Sscanf(first.text, modelHeading, &version, &m.Entities, &m.Lag, &count)
	switch {
	case version > modelVersion:
		return nil, first.mistake("This tuning comes from a newer Ulpscope. Upgrade, or remove the @ lines to tune it again.")
	case err != nil || version != modelVersion:
		return nil, first.mistake("Tuning starts with a line such as @model 1 entities=64 lag=6 lanes=8." + tuneAgain)
	case m.Entities < 1 || m.Entities > MaxEntities || m.Lag < 1 || m.Lag > MaxAge:
		return nil, first.mistake("entities must be from 1 to 65,536, and lag from 1 to 255.")
	case count != len(lanes):
		return nil, first.mistake("The tuning is for %d numbers an entity, and the fields hold %d."+tuneAgain, count, len(lanes))
	case len(lines) != count+2:
		return nil, first.mistake("The tuning should have %d lines, and has %d."+tuneAgain, count+2, len(lines))
	}
	status := tuningWords{words: strings.Fields(lines[1].text)}
	status.expect("@status")
	if m.Status = status.tree(StatusClues, StatusSymbols); !status.whole() {
		return nil, lines[1].mistake("This line of tuning is damaged." + tuneAgain)
	}
	sent := make([]bool, len(lanes))
	for _, l := range lines[2:] {
		words := tuningWords{words: strings.Fields(l.text)}
		plan := words.plan(lanes)
		if !words.whole() || sent[plan.Lane] || plan.Source != OwnMotion && !sent[plan.Source] {
			return nil, l.mistake("This line of tuning is damaged." + tuneAgain)
		}
		sent[plan.Lane] = true
		m.Plans = append(m.Plans, plan)
	}
	return m, nil
}

// tuningWords reads one line. After a fault it gives harmless values, so that callers check once.
type tuningWords struct {
	words  []string
	broken bool
}

func (w *tuningWords) whole() bool { return !w.broken && len(w.words) == 0 }

func (w *tuningWords) next() string {
	if len(w.words) == 0 {
		w.broken = true
		return "0"
	}
	word := w.words[0]
	w.words = w.words[1:]
	return word
}

func (w *tuningWords) expect(word string) {
	if w.next() != word {
		w.broken = true
	}
}

func (w *tuningWords) number(word string, low, high int) int {
	n, err := strconv.Atoi(word)
	if err != nil || n < low || n > high {
		w.broken = true
		return 0
	}
	return n
}

func (w *tuningWords) plan(lanes []Lane) Plan {
	w.expect("@lane")
	plan := Plan{Lane: w.number(w.next(), 0, len(lanes)-1), Source: OwnMotion}
	if source := w.next(); source != "-" {
		plan.Source = w.number(source, 0, len(lanes)-1)
	}
	plan.Gain = int32(w.number(w.next(), -MaxGain, MaxGain))
	plan.Tree = w.tree(LaneClue(len(lanes), 0), lanes[plan.Lane].Symbols())
	return plan
}

func (w *tuningWords) tree(clues, symbols int) *Tree {
	word := w.next()
	if clue, limit, isFork := strings.Cut(word, ">"); isFork {
		fork := &Tree{Clue: w.number(clue, 0, clues-1), Limit: w.number(limit, 0, MaxClue)}
		fork.Below = w.tree(clues, symbols)
		fork.Above = w.tree(clues, symbols)
		return fork
	}
	costs := make([]uint8, len(word))
	for i := range costs {
		cost := strings.IndexByte(costDigits, word[i])
		w.broken = w.broken || cost < 0
		costs[i] = uint8(max(cost, 0))
	}
	return NewLeaf(costs, symbols)
}
