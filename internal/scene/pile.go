package scene

import "iter"

// Pile is a list that grows without copying, so that reading a large file leaves no garbage.
type Pile[T any] struct {
	pages []*[pageSize]T
	len   int
}

const pageSize = 1 << 12

// Next adds a zero item, and returns it to be filled in.
func (p *Pile[T]) Next() *T {
	if p.len%pageSize == 0 {
		p.pages = append(p.pages, new([pageSize]T))
	}
	p.len++
	return p.At(uint32(p.len - 1))
}

func (p *Pile[T]) At(i uint32) *T { return &p.pages[i/pageSize][i%pageSize] }
func (p *Pile[T]) Len() int       { return p.len }

// Drain yields the items that each list of indices picks. It lets go of a page once no later list needs it, so
// that the items are never all held twice. The pile is of no use afterwards.
func (p *Pile[T]) Drain(lists [][]uint32) iter.Seq2[int, []T] {
	return func(yield func(int, []T) bool) {
		usesLeft := make([]int, len(p.pages))
		for _, indices := range lists {
			for _, index := range indices {
				usesLeft[index/pageSize]++
			}
		}
		for i, indices := range lists {
			items := make([]T, len(indices))
			for k, index := range indices {
				items[k] = *p.At(index)
				page := index / pageSize
				if usesLeft[page]--; usesLeft[page] == 0 {
					p.pages[page] = nil
				}
			}
			if !yield(i, items) {
				return
			}
		}
	}
}

// truncate keeps the first n items of a pile that has finished growing.
func (p *Pile[T]) truncate(n int) {
	clear(p.pages[(n+pageSize-1)/pageSize:])
	p.len = n
}
