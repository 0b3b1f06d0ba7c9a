package scene

import (
	"math"
	"math/bits"
)

// maxSeamCopies bounds the vertices, beyond each mesh's first use, that are searched for seams.
const maxSeamCopies = 2_000_000

// corner is one object's use of a position that another object uses too.
type corner struct {
	seam, object, copy, point uint32
}

// seams are the positions that objects share.
type seams struct {
	count   int
	corners Pile[corner]
	shares  []bool // for each object
	partial bool   // some copies of meshes were too many to search
}

// findSeams takes time in proportion to the vertices, however the objects overlap. A first pass
// marks hashes that two objects hit, and a second compares only the positions with those hashes.
func (p *Plan) findSeams(work *Work) error {
	objects, points := p.searchable()
	work.stage(afterSeams, 3*points)
	if len(objects) < 2 {
		return nil
	}
	suspects, err := p.findSuspects(work, objects, points)
	if err != nil {
		return err
	}
	// Suspects are few, so a filter of their own fits in the processor's cache.
	likely := newFilter(suspects.Len())
	for i := range uint32(suspects.Len()) {
		likely.add(*suspects.At(i))
	}
	return p.matchSeams(work, objects, likely, suspects.Len())
}

// findSuspects returns the hashes that an object seems to share with an earlier one.
func (p *Plan) findSuspects(work *Work, objects []int, points int) (*Pile[uint32], error) {
	var suspects Pile[uint32]
	var hashes []uint32
	seen := newFilter(points)
	for _, i := range objects {
		hashes = hashes[:0]
		err := p.eachPosition(work, i, func(_, _ int, positions []Vec) {
			first := len(hashes)
			for k := range positions {
				hashes = append(hashes, hash(&positions[k]))
			}
			// In a loop of their own, the processor waits for many of these lookups at once.
			for _, h := range hashes[first:] {
				if seen.has(h) {
					*suspects.Next() = h
				}
			}
		})
		if err != nil {
			return nil, err
		}
		for _, h := range hashes {
			seen.add(h)
		}
	}
	return &suspects, nil
}

// searchable returns the objects to search, and how many vertices they have.
func (p *Plan) searchable() (objects []int, points int) {
	p.seams.shares = make([]bool, len(p.Level.Objects))
	met, copied := map[*Mesh]bool{}, 0
	for i := range p.Level.Objects {
		object := &p.Level.Objects[i]
		if object.Mesh.Sealed {
			continue
		}
		n := len(object.Mesh.Points) * object.Copies()
		if met[object.Mesh] || object.Instances != nil {
			if copied+n > maxSeamCopies {
				p.seams.partial, p.seams.shares[i] = true, true
				continue
			}
			copied += n
		}
		met[object.Mesh] = true
		objects = append(objects, i)
		points = points + n
	}
	return objects, points
}

func (p *Plan) matchSeams(work *Work, objects []int, likely filter, about int) error {
	ids := make(map[[3]uint64]uint32, about)
	var firstUser []int32
	var shared []bool
	for _, i := range objects {
		err := p.eachPosition(work, i, func(copy, first int, positions []Vec) {
			for k := range positions {
				if !likely.has(hash(&positions[k])) {
					continue
				}
				key := pattern(&positions[k])
				id, known := ids[key]
				if !known {
					id = uint32(len(ids))
					ids[key] = id
					firstUser = append(firstUser, int32(i))
					shared = append(shared, false)
				}
				if firstUser[id] != int32(i) && !shared[id] {
					shared[id] = true
					p.seams.count++
				}
				*p.seams.corners.Next() = corner{id, uint32(i), uint32(copy), uint32(first + k)}
			}
		})
		if err != nil {
			return err
		}
	}
	p.seams.keep(shared)
	return nil
}

// keep leaves only the corners at shared positions, numbering those positions from 0.
func (s *seams) keep(shared []bool) {
	number, next := make([]uint32, len(shared)), uint32(0)
	for id, is := range shared {
		if is {
			number[id], next = next, next+1
		}
	}
	kept := 0
	for i := range uint32(s.corners.Len()) {
		if c := *s.corners.At(i); shared[c.seam] {
			c.seam = number[c.seam]
			*s.corners.At(uint32(kept)), s.shares[c.object] = c, true
			kept++
		}
	}
	s.corners.truncate(kept)
}

// split counts the seams whose corners land in different places, and measures the widest.
func (s *seams) split(work *Work, land func(corner) Vec) (count int, widest float64, err error) {
	const unseen, closed, open = 0, 1, 2
	first, state := make([]Vec, s.count), make([]uint8, s.count)
	err = work.Each(s.corners.Len(), func(from, to int) {
		for i := from; i < to; i++ {
			c := *s.corners.At(uint32(i))
			at := land(c)
			if state[c.seam] == unseen {
				first[c.seam], state[c.seam] = at, closed
			} else if at != first[c.seam] {
				widest = max(widest, at.Sub(first[c.seam]).Largest())
				if state[c.seam] == closed {
					state[c.seam] = open
					count++
				}
			}
		}
	})
	return count, widest, err
}

// pattern returns a position's bits. Adding 0 makes the two zeros one.
func pattern(v *Vec) [3]uint64 {
	return [3]uint64{math.Float64bits(v[0] + 0), math.Float64bits(v[1] + 0), math.Float64bits(v[2] + 0)}
}

func hash(v *Vec) uint32 {
	const odd = 0x9e3779b97f4a7c15
	h := uint64(0)
	for axis := range 3 {
		high, low := bits.Mul64(h^math.Float64bits(v[axis]+0), odd)
		h = high ^ low
	}
	return uint32(h * odd >> 32)
}

// filter is a Bloom filter: it has every hash that was added, and about one in a hundred of the others.
// A hash sets three bits of one word, so that a lookup misses the cache at most once.
type filter []uint64

func newFilter(items int) filter {
	const itemsPerWord = 5
	return make(filter, items/itemsPerWord+1)
}

func (f filter) place(h uint32) (word *uint64, mask uint64) {
	spread := h * 0x9e3779b1
	return &f[uint64(h)*uint64(len(f))>>32], 1<<(spread>>26) | 1<<(spread>>20&63) | 1<<(spread>>14&63)
}

func (f filter) has(h uint32) bool {
	word, mask := f.place(h)
	return *word&mask == mask
}

func (f filter) add(h uint32) {
	word, mask := f.place(h)
	*word |= mask
}
