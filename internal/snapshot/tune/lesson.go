package tune

import "math/rand/v2"

// A lesson is the examples for one tree: each is the values of its clues, and then the symbol that followed.
type lesson struct {
	clues    []int
	symbols  int
	examples []uint8

	// Once there are most examples, each new one may take the place of an old one, so that all are as likely to stay.
	most, seen int
	random     *rand.PCG
}

func newLesson(clues []int, symbols, most int) *lesson {
	return &lesson{clues: clues, symbols: symbols, most: most, random: rand.NewPCG(0, 0)}
}

func (l *lesson) add(clues []uint8, symbol int) {
	place := l.seen
	if l.seen++; place < l.most {
		l.examples = append(l.examples, make([]uint8, len(l.clues)+1)...)
	} else if place = int(l.random.Uint64() % uint64(l.seen)); place >= l.most {
		return
	}
	example := l.example(int32(place))
	for i, clue := range l.clues {
		example[i] = clues[clue]
	}
	example[len(l.clues)] = uint8(symbol)
}

func (l *lesson) example(i int32) []uint8 {
	width := len(l.clues) + 1
	return l.examples[int(i)*width:][:width]
}
