package cluster

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
	"namesake/store/stored"
)

// A swap and its entries are in different partitions, so the entries are first written as a promise under the
// version that the swap will give. If the value ever has that version, the promise is kept, which appends them:
// by the writer or, should it die, by whoever next replaces the value or reads the audit log.
// So a promise whose value has another version has been kept already, or its swap has not been made.
type promise struct {
	Period  int64
	Name    string
	Version store.Version
	Entries []store.LogEntry
}

const (
	// Promises are listed by period, so that no read passes over many that were removed.
	promisePeriods = "promise-periods"
	promisePeriod  = 10 * time.Minute
	// longestPromisedSwap is well within a period, so that no swap is still to come of a promise two periods old.
	longestPromisedSwap = promisePeriod / 2
)

func promiseListing(period int64) string { return fmt.Sprint("promises/", period) }

// promiseRow names a row of named_values, which no listing of values leads to.
func promiseRow(name string, version store.Version) string {
	return fmt.Sprintf("%016x %s", uint64(version), name)
}

func (b *Backend) presentPromisePeriod(ctx context.Context) (int64, error) {
	now, err := b.now(ctx)
	return now.UnixMicro() / promisePeriod.Microseconds(), err
}

// swapWithEntries is swap for a replacement that has entries.
func (b *Backend) swapWithEntries(
	ctx context.Context, a *announcement, r store.Replacement,
) (conflict bool, _ error) {
	ctx, cancel := context.WithTimeout(ctx, longestPromisedSwap)
	defer cancel()
	isRemoval := r.New == store.Absent
	if isRemoval {
		r.New = newRemovedVersion()
	}
	p, err := b.makePromise(ctx, &r)
	if err != nil {
		return false, err
	}
	conflict, err = b.swap(ctx, a, r)
	if err != nil {
		return false, err
	}
	if conflict {
		return true, b.removePromise(ctx, p)
	}
	if err := b.keepPromise(ctx, p); err != nil || !isRemoval {
		return false, err
	}
	_, err = b.compareAndSwap(ctx, a, &store.Replacement{Swap: store.Swap{Name: r.Name, Old: r.New}})
	return false, err
}

func (b *Backend) makePromise(ctx context.Context, r *store.Replacement) (*promise, error) {
	period, err := b.presentPromisePeriod(ctx)
	if err != nil {
		return nil, err
	}
	p := &promise{Period: period, Name: r.Name, Version: r.New, Entries: r.Entries}
	body := stored.Encode(stored.Promise{
		Period: p.Period, Name: p.Name, Version: int64(p.Version), Entries: store.StoredEntries(p.Entries),
	})
	row := promiseRow(p.Name, p.Version)
	if err := b.listOnce(ctx, promisePeriods, periodMember(period)); err != nil {
		return nil, err
	}
	if err := b.list(ctx, promiseListing(period), []byte(row)); err != nil {
		return nil, err
	}
	// A quorum of all data centers, as for the swap: a desk in any of them may be next to replace the value.
	return p, b.do(ctx, prompt, func(ctx context.Context, session *gocql.Session) error {
		insert := session.Query("INSERT INTO named_values (name, body) VALUES (?, ?)", row, body)
		return insert.WithContext(ctx).Consistency(gocql.Quorum).Exec()
	})
}

// readPromise returns nil if there is none.
func (b *Backend) readPromise(ctx context.Context, row string, level gocql.Consistency) (*promise, error) {
	var body []byte
	if err := b.readCell(ctx, "body", row, level, &body); err != nil || body == nil {
		return nil, err
	}
	var kept stored.Promise
	if err := stored.Decode(body, &kept); err != nil {
		return nil, err
	}
	return &promise{kept.Period, kept.Name, store.Version(kept.Version), store.ReadEntries(kept.Entries)}, nil
}

// readCell reads one column of a row of named_values, and leaves into as it is if there is no such row.
func (b *Backend) readCell(ctx context.Context, column, row string, level gocql.Consistency, into any) error {
	return b.do(ctx, prompt, func(ctx context.Context, session *gocql.Session) error {
		read := session.Query("SELECT "+column+" FROM named_values WHERE name = ?", row)
		rows := read.WithContext(ctx).Consistency(level).Iter()
		rows.Scan(into)
		return rows.Close()
	})
}

func (b *Backend) keepPromise(ctx context.Context, p *promise) error {
	if err := b.appendEntries(ctx, slices.Clone(p.Entries), make([]bool, len(p.Entries))); err != nil {
		return err
	}
	return b.removePromise(ctx, p)
}

func (b *Backend) removePromise(ctx context.Context, p *promise) error {
	row := promiseRow(p.Name, p.Version)
	if err := b.exec(ctx, prompt, "DELETE FROM named_values WHERE name = ?", row); err != nil {
		return err
	}
	return b.unlist(ctx, promiseListing(p.Period), []byte(row))
}

// keepPromiseIfDue keeps the promise in a row, if there is one and its swap was made. Otherwise it returns any promise.
func (b *Backend) keepPromiseIfDue(ctx context.Context, row string, level gocql.Consistency) (*promise, error) {
	p, err := b.readPromise(ctx, row, level)
	if p == nil {
		return nil, err
	}
	var version int64
	if err := b.readCell(ctx, "version", p.Name, level, &version); err != nil {
		return nil, err
	}
	if store.Version(version) != p.Version {
		return p, nil
	}
	return nil, b.keepPromise(ctx, p)
}

// keepPromises finishes the work of writers that died after their swaps.
func (b *Backend) keepPromises(ctx context.Context) error {
	present, err := b.presentPromisePeriod(ctx)
	if err != nil {
		return err
	}
	periods, err := members(promisePeriods, periodMember(0), afterAll).all(ctx, b.connection, prompt)
	if err != nil {
		return err
	}
	return each(ctx, len(periods), func(ctx context.Context, i int) error {
		period := int64(be.Uint64(periods[i]))
		rows, err := members(promiseListing(period), []byte{0}, afterAll).all(ctx, b.connection, prompt)
		if err != nil {
			return err
		}
		for _, row := range rows {
			if _, err := b.keepPromiseIfDue(ctx, string(row), gocql.LocalQuorum); err != nil {
				return err
			}
		}
		if period < present-1 {
			// This needs most data centers, which a reader must not. A later reader tries again.
			_ = b.closePromisePeriod(ctx, period, rows)
		}
		return nil
	})
}

// closePromisePeriod removes the promises whose swaps were never made, and then the period.
func (b *Backend) closePromisePeriod(ctx context.Context, period int64, rows [][]byte) error {
	for _, row := range rows {
		// A serial read first completes any swap that Cassandra had half accepted.
		p, err := b.keepPromiseIfDue(ctx, string(row), gocql.Consistency(gocql.Serial))
		if err == nil && p != nil {
			err = b.removePromise(ctx, p)
		}
		if err != nil {
			return err
		}
	}
	return b.unlist(ctx, promisePeriods, periodMember(period))
}
