package recording

import (
	"math"
	"math/rand/v2"

	"ulpscope/internal/elementary"
	"ulpscope/internal/table"
)

// Sample generates five seconds of an arena at 60 Hz, in metres: players who run, jump, look about, get hurt and
// respawn, and crates that they kick. Each seed is another match.
func Sample(seed uint64) *table.Table {
	const ticks, players, crates = 300, 16, 32
	t := &table.Table{Form: "a generated match"}
	for _, name := range []string{
		"tick", "entity", "pos_x", "pos_y", "pos_z", "vel_x", "vel_y", "vel_z",
		"rot_x", "rot_y", "rot_z", "rot_w", "pitch", "health", "on_ground",
	} {
		t.Columns = append(t.Columns, &table.Column{Name: name, Label: name})
	}
	match := arena{random: rand.New(rand.NewPCG(seed, 0)), bodies: make([]body, players+crates)}
	for i := range match.bodies {
		match.spawn(&match.bodies[i], i < players)
	}
	for tick := range ticks {
		match.step()
		for entity, b := range match.bodies {
			if b.deadFor > 0 {
				continue
			}
			for i, value := range append([]float64{float64(tick), float64(entity)}, b.row()...) {
				t.Columns[i].Values = append(t.Columns[i].Values, math.Round(value*1e4)/1e4)
			}
			t.Rows++
		}
	}
	for _, column := range t.Columns {
		column.Numbers = t.Rows
		column.First = []string{column.Text(0), column.Text(1), column.Text(2)}
	}
	return t
}

const (
	arenaReach = 14 // metres from the middle to a wall
	stepTime   = 1.0 / 60
)

type arena struct {
	random *rand.Rand
	bodies []body
}

// A body has z up, and turns about it. Angles are in degrees.
type body struct {
	isPlayer           bool
	position, velocity [3]float64
	heading, turnRate  float64
	pitch, aim, speed  float64
	health             float64
	deadFor            int
}

func (b *body) row() []float64 {
	sin, cos := elementary.SinCosDegrees(b.heading / 2)
	p, v, onGround := b.position, b.velocity, 0.0
	if p[2] == 0 {
		onGround = 1
	}
	return []float64{p[0], p[1], p[2], v[0], v[1], v[2], 0, 0, sin, cos, b.pitch, b.health, onGround}
}

// within is a random number no further than reach from zero.
func (a *arena) within(reach float64) float64 { return float64(reach * (a.random.Float64() - 0.5) * 2) }

// sometimes is true about once in so many ticks.
func (a *arena) sometimes(ticks int) bool { return a.random.IntN(ticks) == 0 }

func (a *arena) spawn(b *body, isPlayer bool) {
	*b = body{isPlayer: isPlayer, heading: a.within(180), health: 100}
	b.position = [3]float64{a.within(arenaReach), a.within(arenaReach)}
	if isPlayer {
		b.speed = 5
	}
}

// ease moves a value a share of the way to its goal.
func ease(value *float64, goal, share float64) { *value += float64((goal - *value) * share) }

func (a *arena) step() {
	for i := range a.bodies {
		b := &a.bodies[i]
		switch {
		case b.deadFor == 1:
			a.spawn(b, true)
		case b.deadFor > 1:
			b.deadFor--
			continue
		case b.isPlayer:
			a.play(b)
			a.kick(b)
		case b.position[2] == 0:
			b.slide()
		}
		b.move()
	}
}

func (a *arena) play(b *body) {
	if a.sometimes(40) {
		b.turnRate = a.within(140)
		b.aim = a.within(20)
	}
	if a.sometimes(120) {
		b.speed = []float64{0, 2, 5, 5, 7}[a.random.IntN(5)]
	}
	if a.sometimes(150) && b.position[2] == 0 {
		b.velocity[2] = 4.5
	}
	if a.sometimes(130) {
		if b.health -= float64(10 + a.random.IntN(30)); b.health <= 0 {
			b.deadFor = 60
		}
	}
	sin, cos := elementary.SinCosDegrees(b.heading)
	ease(&b.velocity[0], float64(b.speed*cos), 0.15)
	ease(&b.velocity[1], float64(b.speed*sin), 0.15)
	ease(&b.pitch, b.aim, 0.2)
}

func (a *arena) kick(player *body) {
	for i := range a.bodies {
		crate := &a.bodies[i]
		gap := max(math.Abs(crate.position[0]-player.position[0]), math.Abs(crate.position[1]-player.position[1]))
		if !crate.isPlayer && gap < 0.4 && crate.position[2] == 0 {
			crate.velocity = [3]float64{float64(1.4 * player.velocity[0]), float64(1.4 * player.velocity[1]), 2}
			crate.turnRate = a.within(400)
		}
	}
}

func (b *body) slide() {
	ease(&b.velocity[0], 0, 0.1)
	ease(&b.velocity[1], 0, 0.1)
	ease(&b.turnRate, 0, 0.1)
}

func (b *body) move() {
	b.heading += float64(b.turnRate * stepTime)
	b.velocity[2] -= 9.81 * stepTime
	for axis := range b.position {
		b.position[axis] += float64(b.velocity[axis] * stepTime)
		if math.Abs(b.position[axis]) > arenaReach {
			b.position[axis] = math.Copysign(arenaReach, b.position[axis])
			b.velocity[axis] = float64(-0.5 * b.velocity[axis])
		}
	}
	if b.position[2] <= 0 {
		b.position[2], b.velocity[2] = 0, 0
	}
}
