package parallel

import "iter"

// Ahead runs a sequence on another core, a few batches ahead of whoever ranges over the result.
// It ends at the first error, and the sequence has stopped by the time that the range does.
func Ahead[T any](all iter.Seq2[T, error]) iter.Seq2[T, error] {
	const batchSize, mostBatches = 256, 8
	return func(yield func(T, error) bool) {
		batches, stop := make(chan []T, mostBatches), make(chan struct{})
		var failure error
		go func() {
			defer close(batches)
			var batch []T
			for one, err := range all {
				if failure = err; err != nil {
					break
				}
				if batch = append(batch, one); len(batch) == batchSize {
					batches <- batch
					batch = make([]T, 0, batchSize)
				}
				select {
				case <-stop:
					return
				default:
				}
			}
			batches <- batch
		}()
		defer func() {
			close(stop)
			for range batches { //nolint:revive // draining lets the sequence stop
			}
		}()
		for batch := range batches {
			for _, one := range batch {
				if !yield(one, nil) {
					return
				}
			}
		}
		if failure != nil {
			yield(*new(T), failure)
		}
	}
}
