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
//	@lane LANE SOURCE PULL HABITS TREE
//
// with a @lane line for each lane, in the order of sending. SOURCE is LANE*GAIN, or - for the lane's own motion.
// HABITS and TREE are each a leaf, or CLUE>LIMIT and then two more. A leaf of HABITS is what it keeps, with + if it
// falls. A leaf of a TREE is a word with one of costDigits for each cost.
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
			source = fmt.Sprintf("%d*%d", plan.Source, plan.Gain)
		}
		fmt.Fprintf(text, "\n@lane %d %s %d", plan.Lane, source, plan.Pull)
		plan.Habits.spell(text)
		plan.Tree.spell(text)
	}
	text.WriteByte('\n')
}

func (t *Tree) spell(text *strings.Builder) {
	text.WriteByte(' ')
	switch {
	case !t.IsLeaf():
		fmt.Fprintf(text, "%d>%d", t.Clue, t.Limit)
		t.Below.spell(text)
		t.Above.spell(text)
	case t.Costs != nil:
		for _, cost := range t.Costs {
			text.WriteByte(costDigits[cost])
		}
	case t.Habit.Falls:
		fmt.Fprintf(text, "%d+", t.Habit.Keep)
	default:
		fmt.Fprint(text, t.Habit.Keep)
	}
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
		return nil, first.mistake("The tuning is for %d numbers an entity, and the fields hold %d."+tuneAgain,
			count, len(lanes))
	case len(lines) != count+2:
		return nil, first.mistake("The tuning should have %d lines, and has %d."+tuneAgain, count+2, len(lines))
	}
	status := tuningWords{words: strings.Fields(lines[1].text)}
	status.expect("@status")
	if m.Status = status.chances(StatusClues, StatusSymbols); !status.whole() {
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
	if word := w.next(); word != "-" {
		source, gain, _ := strings.Cut(word, "*")
		plan.Source = w.number(source, 0, len(lanes)-1)
		plan.Gain = int32(w.number(gain, -MaxGain, MaxGain))
	}
	plan.Pull = int64(w.number(w.next(), -MaxPull, MaxPull))
	clues := LaneClue(len(lanes), 0)
	plan.Habits = w.tree(func(clue int) bool { return clue < clues && IsFromBaseline(clue) }, w.habit)
	plan.Tree = w.chances(clues, lanes[plan.Lane].Symbols())
	return plan
}

func (w *tuningWords) tree(mayAsk func(clue int) bool, leaf func(word string) *Tree) *Tree {
	word := w.next()
	clue, limit, isFork := strings.Cut(word, ">")
	if !isFork {
		return leaf(word)
	}
	fork := &Tree{Clue: w.number(clue, 0, LaneClue(MaxLanes, 0)), Limit: w.number(limit, 0, MaxClue)}
	w.broken = w.broken || !mayAsk(fork.Clue)
	fork.Below = w.tree(mayAsk, leaf)
	fork.Above = w.tree(mayAsk, leaf)
	return fork
}

func (w *tuningWords) habit(word string) *Tree {
	keep, falls := strings.CutSuffix(word, "+")
	return &Tree{Habit: Habit{Keep: int64(w.number(keep, 0, KeepUnit)), Falls: falls}}
}

// chances reads a tree that may ask about the first so many clues.
func (w *tuningWords) chances(clues, symbols int) *Tree {
	mayAsk := func(clue int) bool { return clue < clues }
	return w.tree(mayAsk, func(word string) *Tree { return w.costs(word, symbols) })
}

func (w *tuningWords) costs(word string, symbols int) *Tree {
	costs := make([]uint8, len(word))
	for i := range costs {
		cost := strings.IndexByte(costDigits, word[i])
		w.broken = w.broken || cost < 0
		costs[i] = uint8(max(cost, 0))
	}
	return NewLeaf(costs, symbols)
}
