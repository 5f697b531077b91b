package load

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"namesake/app/onfile"
)

// A sender starts sending a batch to the store, and a taker is given each batch in order once that is done.
type (
	sender func(context.Context, *batch) error
	taker  func(*batch) error
)

// pass reads one batch while two are being sent, so that one is normalized while the other waits for the disk.
// They overlap only where they share no record, so the result is that of the files' order.
func (l *loader) pass(ctx context.Context, send sender, take taker) error {
	reading, stop := context.WithCancel(ctx)
	defer stop()
	batches := make(chan *batch)
	l.spareRows = make(chan []onfile.Row, 1)
	var reader errgroup.Group
	reader.Go(func() error {
		defer close(batches)
		return l.readInputs(reading, batches)
	})
	await := func(b *batch) error {
		if b == nil {
			return nil
		}
		if err := b.sending.Wait(); err != nil {
			return err
		}
		defer l.release(b)
		return take(b)
	}
	var earlier *batch
	var err error
	for b := range batches {
		if b.mayRepeat {
			err = await(earlier)
			earlier = nil
		}
		err = cmp.Or(err, ctx.Err())
		if err == nil {
			err = send(ctx, b)
		}
		if err != nil {
			break
		}
		err = await(earlier)
		earlier = b
		if err != nil {
			break
		}
	}
	stop()
	lastErr := await(earlier)
	readErr := reader.Wait()
	// The first failure is the cause of any others.
	return cmp.Or(err, lastErr, readErr)
}

func (l *loader) request(b *batch) onfile.PutRequest {
	return onfile.PutRequest{Records: b.rows, Columns: b.columns, PutOptions: onfile.PutOptions{
		Load: l.report.LoadID, Restore: l.options.Restore, ReplacePeople: l.options.ReplacePeople,
		NewSource: l.options.NewSource, NeedsWho: len(l.known) > 0 && !l.options.NoNames, Distinct: !b.mayRepeat,
	}}
}

func (l *loader) try(ctx context.Context, b *batch) error {
	l.startSending(ctx, b, l.store.TryRows)
	return nil
}

func (l *loader) put(ctx context.Context, b *batch) error {
	if len(b.rows) == 0 {
		return nil
	}
	if err := l.begin(ctx); err != nil {
		return err
	}
	l.startSending(ctx, b, l.store.PutRows)
	return nil
}

func (l *loader) startSending(
	ctx context.Context, b *batch, ask func(context.Context, onfile.PutRequest) (onfile.PutResult, error),
) {
	if len(b.rows) == 0 {
		return
	}
	request := l.request(b)
	b.sending.Go(func() (err error) {
		b.result, err = ask(ctx, request)
		return err
	})
}
