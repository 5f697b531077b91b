package intake

// slab hands out short slices from one allocation. Each is larger than the last, so that a lone row costs little.
type slab[T any] struct {
	free  []T
	chunk int
}

func (s *slab[T]) take(n int) []T {
	const largestChunk = 256
	if n == 0 {
		return nil
	}
	if len(s.free) < n {
		s.chunk = min(2*s.chunk+1, largestChunk)
		s.free = make([]T, max(n, s.chunk))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) clone(values []T) []T {
	taken := s.take(len(values))
	copy(taken, values)
	return taken
}
