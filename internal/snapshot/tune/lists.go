package tune

// A spread keeps evenly spaced items of a series whose length is not known: all of them, or between most/2 and most.
type spread[T any] struct {
	most int
	kept []T

	seen     int
	halvings int
}

// wantsNext counts an item, and reports whether to keep it.
func (s *spread[T]) wantsNext() bool {
	s.seen++
	return s.seen%(1<<s.halvings) == 0
}

func (s *spread[T]) keep(item T) {
	s.kept = append(s.kept, item)
	if len(s.kept) < s.most {
		return
	}
	half := len(s.kept) / 2
	for i := range half {
		s.kept[i] = s.kept[2*i]
	}
	s.kept = s.kept[:half]
	s.halvings++
}

// partition reorders items so that those which pass a test come first, and returns the two parts.
func partition[T any](items []T, test func(T) bool) (passed, failed []T) {
	count := 0
	for i, item := range items {
		if test(item) {
			items[i], items[count] = items[count], item
			count++
		}
	}
	return items[:count], items[count:]
}
