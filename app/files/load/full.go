package load

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"namesake/app/onfile"
	"namesake/matching/record"
	"namesake/matching/words"
)

// findUnreported returns, for a full load, the records of its sources that the files no longer hold.
func (l *loader) findUnreported(ctx context.Context) (unreported []record.Ref, _ error) {
	isNew := func(name string) bool { return l.known.Named(name) == nil }
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(l.seen.sources)), isNew)
	if !l.options.Full || len(names) == 0 {
		return nil, nil
	}
	onFile, missing := map[string]int{}, map[string]int{}
	err := l.store.EachRecordOf(ctx, names, func(ref record.Ref) {
		onFile[ref.Source]++
		if !l.seen.ids.has(ref) && !l.seen.refused[ref] {
			missing[ref.Source]++
			unreported = append(unreported, ref)
		}
	})
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if isImplausible(missing[name], onFile[name]) && !l.options.RemoveMany {
			return nil, fmt.Errorf("%w: the rows leave out %s of the %s of %s, so nothing was stored. "+
				"The file may be cut short, or hold only the day's changes, which need no --full. "+
				"If the bank no longer reports those records, add --remove-many",
				onfile.ErrManyRemovals, words.Number(missing[name]), words.Count(onFile[name], "record"), name)
		}
	}
	// Any of them could be the record of a row that could not be read.
	if l.seen.refusedUnknown > 0 {
		l.report.NotRemoved = len(unreported)
		return nil, nil
	}
	return unreported, nil
}

// isImplausible allows a bank to lose a tenth of its accounts at once, or a handful if that is at most half.
func isImplausible(missing, onFile int) bool {
	const oneIn, handful = 10, 5
	return missing*2 > onFile || missing > handful && missing*oneIn > onFile
}

func (l *loader) remove(ctx context.Context, refs []record.Ref) error {
	for some := range slices.Chunk(refs, batchRows) {
		b := &batch{rows: make([]onfile.Row, len(some))}
		for i, ref := range some {
			b.rows[i] = onfile.Row{Record: record.Record{Source: ref.Source, ID: ref.ID}, Delete: true}
		}
		if err := l.put(ctx, b); err != nil {
			return err
		}
		if err := b.sending.Wait(); err != nil {
			return err
		}
	}
	return nil
}
