package store

import "iter"

// Fail returns a sequence that yields only an error.
func Fail[T any](err error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) { yield(*new(T), err) }
}

// Converted yields what convert makes of each of some things, and ends at the first error.
func Converted[From, To any](all iter.Seq2[From, error], convert func(From) (To, error)) iter.Seq2[To, error] {
	return func(yield func(To, error) bool) {
		for one, err := range all {
			var converted To
			if err == nil {
				converted, err = convert(one)
			}
			if !yield(converted, err) || err != nil {
				return
			}
		}
	}
}

// Flatten yields what open makes of each batch, and ends at the first error.
func Flatten[Batch, T any](batches iter.Seq2[Batch, error], open func(Batch) ([]T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for batch, err := range batches {
			var opened []T
			if err == nil {
				opened, err = open(batch)
			}
			if err != nil {
				yield(*new(T), err)
				return
			}
			for _, one := range opened {
				if !yield(one, nil) {
					return
				}
			}
		}
	}
}
