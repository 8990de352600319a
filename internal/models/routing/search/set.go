package search

// set holds small numbers, for adding, removing and drawing them in constant time.
type set struct {
	items []int32
	after []int32 // each number's position in items plus 1, or 0
}

func newSet(size int) set { return set{items: make([]int32, 0, size), after: make([]int32, size)} }

func (s *set) has(item int32) bool { return s.after[item] != 0 }

func (s *set) put(item int32, in bool) {
	switch at := s.after[item]; {
	case in && at == 0:
		s.items = append(s.items, item)
		s.after[item] = int32(len(s.items))
	case !in && at != 0:
		last := s.items[len(s.items)-1]
		s.items[at-1], s.after[last] = last, at
		s.items, s.after[item] = s.items[:len(s.items)-1], 0
	}
}

func (s *set) empty() {
	for _, item := range s.items {
		s.after[item] = 0
	}
	s.items = s.items[:0]
}
