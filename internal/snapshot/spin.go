package snapshot

// A spin is a smallest-three rotation with all four of its components, in the steps of its lanes.
type spin struct {
	before [4]int64 // in the baseline
	steps  [4]int64 // how far each goes if the body keeps turning at the same rate
}

// bendUnit is the scale of a step's squared length.
const bendUnit = 4096

// predictIndex works out the spin of the rotation that starts at a lane, and gives its likely index.
func (p *Predictor) predictIndex(index int) int32 {
	p.findSpin(index)
	var largest int
	var most, second int64
	for k, component := range p.spin.before {
		size := abs(component + p.spin.steps[k])
		second = max(second, min(size, most))
		if size > most {
			largest, most = k, size
		}
	}
	// The closer the race, the likelier that the guess is wrong.
	p.Clues[LaneClue(index, ClueLevel)] = wideClass(most - second)
	return int32(3 - largest)
}

func (p *Predictor) findSpin(index int) {
	s := &p.spin
	half := int64(p.lanes[index+1].Size / 2)
	one := 2 * (half - 1) * (half - 1) // a quaternion's squared length, since the highest code is √½
	dropped := int(3 - p.before[index])

	// The dropped component is what the others leave of that length, in the baseline and in the one before it.
	left, leftEarlier := one, one
	lane := index + 1
	for k := range 4 {
		if k == dropped {
			continue
		}
		s.before[k] = int64(p.lanes[lane].Level(p.before[lane]))
		s.steps[k] = int64(p.motion[lane])
		earlier := s.before[k] - s.steps[k]
		left -= s.before[k] * s.before[k]
		leftEarlier -= earlier * earlier
		lane++
	}
	s.before[dropped] = root(left, half)
	s.steps[dropped] = s.before[dropped] - root(leftEarlier, half)

	// A steady turn goes round a circle: each step is the last one, less its squared length times the quaternion.
	var squares int64
	for _, step := range s.steps {
		squares += step * step
	}
	bend := squares * bendUnit / one
	for k, step := range s.steps {
		inwards := bend * s.before[k] / bendUnit * FallTime(p.age, p.baseAge) / (2 * p.baseAge)
		s.steps[k] = (step*p.age - inwards) / p.baseAge
	}
}

// root is the square root, rounded down, of a number below (2 × topBit)². It is 0 for a negative one.
func root(square, topBit int64) (root int64) {
	for bit := topBit; bit > 0; bit /= 2 {
		if (root+bit)*(root+bit) <= square {
			root += bit
		}
	}
	return root
}

// restate puts the spin into the three lanes after an index, as they read when the index has that value.
func (p *Predictor) restate(index int, value int32) {
	s := &p.spin
	dropped := int(3 - value)
	// The dropped component is always taken as positive.
	sign := int64(1)
	if s.before[dropped]+s.steps[dropped] < 0 {
		sign = -1
	}
	lane := index + 1
	for k := range 4 {
		if k != dropped {
			p.before[lane] = p.lanes[lane].Wrap(sign * s.before[k])
			p.steps[lane] = sign * s.steps[k]
			lane++
		}
	}
	p.setClues()
}
