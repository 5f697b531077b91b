package parallel

import "iter"

// Ahead runs a sequence on another core, a few batches ahead of whoever ranges over the result.
// It ends at the first error, and the sequence has stopped by the time that the range does.
func Ahead[T any](all iter.Seq2[T, error]) iter.Seq2[T, error] {
	const mostBatches = 8
	return func(yield func(T, error) bool) {
		batches, stop := make(chan []T, mostBatches), make(chan struct{})
		var failure error
		go func() {
			defer close(batches)
			failure = sendBatches(all, batches, stop)
		}()
		defer func() {
			close(stop)
			for range batches {
				// Draining lets the sequence stop.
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

func sendBatches[T any](all iter.Seq2[T, error], batches chan<- []T, stop <-chan struct{}) error {
	const size = 256
	var batch []T
	defer func() { batches <- batch }()
	for one, err := range all {
		if err != nil {
			return err
		}
		batch = append(batch, one)
		if len(batch) == size {
			batches <- batch
			batch = make([]T, 0, size)
		}
		select {
		case <-stop:
			return nil
		default:
		}
	}
	return nil
}
