package source

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"ulpscope/internal/number"
	"ulpscope/internal/quant"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/recording"
	"ulpscope/internal/snapshot/replay"
	"ulpscope/internal/snapshot/tune"
	"ulpscope/internal/table"
)

// kinds lists fields of every kind, with the widths that need more than one lane.
func kinds() []string {
	list := []string{
		"bool",
		"enum values=5",
		"int min=-7 max=300",
		"int min=3 max=3",
		"varint min=-100000 max=100000",
		"raw bits=32",
		"raw bits=64",
		"int min=-9223372036854775808 max=9223372036854775807",
		"int min=-4000000000000000000 max=9",
		"int min=0 max=16777216",
		"fixed min=-48 max=48 resolution=1/512",
		"fixed min=-9000 max=70000 resolution=0.001",
		"fixed min=5 max=9 resolution=0.37",
		"fixed min=-180 max=180 resolution=360/2048",
		"fixed min=0 max=360 resolution=360/362",
		"quat-smallest-three bits=2",
		"quat-smallest-three bits=9",
		"quat-smallest-three bits=11",
		"quat-smallest-three bits=17",
		"quat-smallest-three bits=20",
		"float format=f16 min=-100 max=100",
	}
	for _, kind := range quant.Kinds {
		list = append(list, kind.Name)
	}
	for _, kind := range rotation.Kinds {
		list = append(list, kind.Name)
	}
	return list
}

// A match is a random game: a tuned schema, and the calls of a sender and a receiver with what each must give.
type match struct {
	random  *rand.Rand
	Name    string
	schema  *snapshot.Schema
	Calls   int
	asks    strings.Builder
	answers []string
}

// kept is how many baselines each side of a match has.
const kept = 8

func newMatch(t *testing.T, seed int, fields []string) *match {
	m := &match{random: rand.New(rand.NewPCG(uint64(seed), 16)), Name: fmt.Sprint("game", seed)}
	lines := []string{
		"vel fixed min=-20 max=20 resolution=1/32 from=vel",
		"pos fixed min=-500 max=500 resolution=1/512 from=pos",
	}
	for i, kind := range fields {
		plain, err := packet.Parse("f "+kind, &number.Reader{})
		if err != nil {
			t.Fatal(err)
		}
		count := 1 + m.random.IntN(2)
		var from []string
		for j := range count * max(plain.Fields[0].Components(), 1) {
			from = append(from, fmt.Sprintf("c%d_%d_yaw", i, j))
		}
		if !strings.Contains(kind, "360/") {
			from[0] += "n" // no angle
		}
		name := []string{"f", "class", "type", "n", "lanes"}[i%5] + strings.Repeat("x", i/5)
		lines = append(lines, fmt.Sprintf("%s %s count=%d from=%s", name, kind, count, strings.Join(from, ",")))
	}
	var err error
	if m.schema, err = snapshot.Parse(strings.Join(lines, "\n"), nil); err != nil {
		t.Fatal(err)
	}
	m.tune(t, 1+m.random.IntN(12))
	m.play(t)
	return m
}

// A world has a value for each entity, field and repeat. An absent entity is nil.
type world []packet.Entity

func (m *match) randomValue(f *snapshot.Field) (v packet.Value) {
	low, high := f.Range()
	switch {
	case f.Rotation != nil:
		var e rotation.Exact
		for i := range f.Components() {
			e[i] = m.random.NormFloat64()
		}
		v.Floats = e.Unit().Round()
	case f.Scalar != nil:
		v.Floats[0] = float32(max(low, -1e4) + m.random.Float64()*(min(high, 1e4)-max(low, -1e4)))
	default:
		v.Whole = f.Wire.Low + m.random.Uint64()%max(f.Last(), 1)
		if m.random.IntN(4) == 0 {
			v.Whole = f.Wire.High
		}
	}
	return v
}

// drift moves a value a little, and stays in range.
func (m *match) drift(f *snapshot.Field, v packet.Value) packet.Value {
	goal := m.randomValue(f)
	switch {
	case m.random.IntN(40) == 0:
		return goal
	case f.Components() == 0:
		if v.Whole != f.Wire.High && m.random.IntN(4) == 0 {
			v.Whole++
		}
		return v
	}
	for i := range v.Floats {
		v.Floats[i] += (goal.Floats[i] - v.Floats[i]) / 12
	}
	if f.Rotation != nil {
		v.Floats = v.Floats.Exact().Unit().Round()
	}
	return v
}

// advance lets entities come, go, rest and move. The second field moves at the speed in the first.
func (m *match) advance(w world) {
	for e, entity := range w {
		switch luck := m.random.IntN(30); {
		case entity == nil && luck < 10:
			w[e] = make(packet.Entity, len(m.schema.Fields))
			for i, f := range m.schema.Fields {
				for range f.Count {
					w[e][i] = append(w[e][i], m.randomValue(f))
				}
			}
		case entity == nil || luck == 0:
			w[e] = nil
		case e%3 != 2 || luck < 3:
			position := min(max(entity[1][0].Floats[0]+entity[0][0].Floats[0]/60, -500), 500)
			for i, f := range m.schema.Fields {
				for j, v := range entity[i] {
					entity[i][j] = m.drift(f, v)
				}
			}
			entity[1][0].Floats[0] = position
		}
	}
}

// tune records a while, and tunes the schema to that, by way of its text.
func (m *match) tune(t *testing.T, entities int) {
	names := []string{"tick", "entity"}
	for _, f := range m.schema.Fields {
		names = append(names, f.From...)
	}
	record := &table.Table{}
	for _, name := range names {
		record.Columns = append(record.Columns, &table.Column{Name: name, Label: name})
	}
	w := make(world, entities)
	for tick := range 200 {
		m.advance(w)
		for e, entity := range w {
			if entity == nil {
				continue
			}
			for i, value := range append([]float64{float64(tick), float64(e)}, m.cells(entity)...) {
				record.Columns[i].Values = append(record.Columns[i].Values, value)
			}
			record.Rows++
		}
	}
	arranged := must(recording.Arrange(t.Context(), record, recording.Options{Entities: entities}))
	options := tune.Options{Entities: entities, Lag: 2, Effort: tune.Thorough}
	model := must(tune.Tune(t.Context(), must(replay.Bind(arranged, m.schema)), options, func(float64) {}))
	m.unsettle(model)
	m.schema = must(snapshot.Parse(m.schema.With(model).Text(), nil))
}

// unsettle gives some plans habits and pulls that so short a recording does not teach, up to the greatest.
func (m *match) unsettle(model *snapshot.Model) {
	habit := func() *snapshot.Tree {
		return &snapshot.Tree{Habit: snapshot.Habit{Keep: m.random.Int64N(33), Falls: m.random.IntN(2) == 0}}
	}
	for p := range model.Plans {
		if plan := &model.Plans[p]; m.random.IntN(2) == 0 {
			plan.Pull = (m.random.Int64N(2*snapshot.MaxPull) - snapshot.MaxPull) >> m.random.IntN(30)
			clue := snapshot.LaneClue(plan.Lane, m.random.IntN(snapshot.ClueMiss))
			plan.Habits = &snapshot.Tree{Clue: clue, Limit: m.random.IntN(8), Below: habit(), Above: habit()}
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (m *match) cells(entity packet.Entity) (cells []float64) {
	for i, f := range m.schema.Fields {
		for _, v := range entity[i] {
			for _, x := range v.Floats[:f.Components()] {
				cells = append(cells, float64(x))
			}
			if f.Components() == 0 {
				cells = append(cells, float64(int64(v.Whole)%(1<<40)))
			}
		}
	}
	return cells
}

// words spells a world as the drivers read and print it: floats as their bits, and every NaN alike.
func (m *match) words(w world) string {
	var text strings.Builder
	for _, entity := range w {
		fmt.Fprint(&text, " ", min(len(entity), 1))
		for i, values := range entity {
			for _, v := range values {
				components := m.schema.Fields[i].Components()
				for _, x := range v.Floats[:components] {
					if x != x {
						text.WriteString(" 2143289344")
					} else {
						fmt.Fprint(&text, " ", math.Float32bits(x))
					}
				}
				if components == 0 {
					fmt.Fprint(&text, " ", v.Whole)
				}
			}
		}
	}
	return text.String()
}

func spellBytes(data []byte) string {
	text := fmt.Sprint(len(data))
	for _, b := range data {
		text += fmt.Sprint(" ", b)
	}
	return text
}

// call records a question and its answer. A base of kept stands for none.
func (m *match) call(reading, base, age, next int, rest, answer string) {
	fmt.Fprintln(&m.asks, reading, base, age, next, rest)
	m.answers = append(m.answers, strings.TrimSpace(answer))
	m.Calls++
}

func (m *match) load(w world, state *snapshot.Baseline) {
	state.Clear()
	for e, entity := range w {
		for i, values := range entity {
			f := m.schema.Fields[i]
			for j, v := range values {
				for k := range f.Lanes {
					state.Add(e)[f.FirstLane+j*len(f.Lanes)+k] = f.Lanes[k].Take(f.Number(v))
				}
			}
		}
	}
}

func (m *match) unload(state *snapshot.Baseline) world {
	w := make(world, len(state.History))
	for e := range w {
		if !state.Present(e) {
			continue
		}
		w[e] = make(packet.Entity, len(m.schema.Fields))
		for i, f := range m.schema.Fields {
			for j := range f.Count {
				w[e][i] = append(w[e][i], (&replay.Input{Field: f}).Received(state.Lanes(e), j))
			}
		}
	}
	return w
}

// play sends against any baseline that arrived, at any age, and mixes in losses, short buffers and damage.
func (m *match) play(t *testing.T) {
	const spare = kept - 1 // for calls whose result is thrown away
	entities, lanes := m.schema.Model.Entities, m.schema.Lanes
	var sent, received [kept + 1]*snapshot.Baseline
	for i := range kept {
		sent[i], received[i] = snapshot.NewBaseline(entities, len(lanes)), snapshot.NewBaseline(entities, len(lanes))
	}
	coder, w := snapshot.NewCoder(lanes, m.schema.Model), make(world, entities)
	var shared [kept]bool
	for tick := range 80 {
		m.advance(w)
		next, base, age := tick%spare, m.random.IntN(spare), 1+m.random.IntN([]int{3, 3, 255}[tick%3])
		if !shared[base] || base == next {
			base = kept
		}
		input := m.withStrays(w, tick%9 == 8)
		m.load(input, sent[next])
		data := coder.Encode(sent[base], age, sent[next], nil)
		if len(data) > m.schema.MaxBytes() {
			t.Fatalf("a packet of %d bytes passes the limit of %d", len(data), m.schema.MaxBytes())
		}
		m.call(0, base, age, spare, fmt.Sprint(m.random.IntN(len(data)), m.words(input)), "0")
		m.call(0, base, age, next, fmt.Sprint(len(data), m.words(input)), spellBytes(data))
		m.tryWholeOutOfRange(w, spare)

		receive := func(data []byte, into int) (bool, world) {
			intact := coder.Decode(received[base], age, data, received[into])
			got := m.unload(received[into])
			m.call(1, base, age, into, spellBytes(data), fmt.Sprint(map[bool]int{true: 1}[intact], m.words(got)))
			return intact, got
		}
		receive(m.damage(data), spare)
		if shared[next] = m.random.IntN(5) > 0; shared[next] {
			intact, got := receive(data, next)
			if !intact || !received[next].Equal(sent[next]) {
				t.Fatalf("tick %d did not arrive:\n%s", tick, m.schema.Text())
			}
			if tick%9 != 8 {
				m.checkTolerances(t, w, got)
			}
		}
	}
}

func (w world) clone() world {
	copied := make(world, len(w))
	for e, entity := range w {
		for _, values := range entity {
			copied[e] = append(copied[e], append([]packet.Value(nil), values...))
		}
	}
	return copied
}

// withStrays can put in floats that no game should send.
func (m *match) withStrays(w world, strays bool) world {
	w = w.clone()
	odd := []float32{float32(math.NaN()), float32(math.Inf(1)), -3e38, 1e9, -725.5, 0}
	for _, entity := range w {
		for i, values := range entity {
			if components := m.schema.Fields[i].Components(); strays && components > 0 {
				values[0].Floats[m.random.IntN(components)] = odd[m.random.IntN(len(odd))]
			}
		}
	}
	return w
}

func (m *match) tryWholeOutOfRange(w world, next int) {
	i := m.random.IntN(len(m.schema.Fields))
	f := m.schema.Fields[i]
	if w[0] == nil || f.Components() > 0 || f.Kind == "bool" || f.Last() == math.MaxUint64 {
		return
	}
	w = w.clone()
	w[0][i][0].Whole = f.Wire.High + 1
	m.call(0, kept, 0, next, fmt.Sprint(m.schema.MaxBytes(), m.words(w)), "0")
}

func (m *match) damage(data []byte) []byte {
	data = append([]byte(nil), data...)
	switch m.random.IntN(4) {
	case 0:
		return data[:m.random.IntN(len(data))]
	case 1:
		data[m.random.IntN(len(data))] ^= 1 << m.random.IntN(8)
	case 2:
		for i := range data {
			data[i] = 0xFF
		}
	default:
		data = make([]byte, m.random.IntN(300))
		for i := range data {
			data[i] = byte(m.random.Uint32())
		}
	}
	return data
}

func (m *match) checkTolerances(t *testing.T, sent, got world) {
	for e, entity := range sent {
		for i, values := range entity {
			in := replay.Input{Field: m.schema.Fields[i]}
			for j, v := range values {
				// A magnitude leaves its sign to the game.
				if miss := in.Miss(v, got[e][i][j]); miss > in.Bound() && in.Kind != "magnitude" || v.Whole != got[e][i][j].Whole {
					t.Fatalf("%s: %v came back as %v", in.Line, v, got[e][i][j])
				}
			}
		}
	}
}
