package cluster

import (
	"context"
	"iter"

	"namesake/store/parallel"

	"github.com/gocql/gocql"
)

func (c *connection) exec(ctx context.Context, limits timeouts, statement string, values ...any) error {
	return c.do(ctx, limits, func(ctx context.Context, session *gocql.Session) error {
		return session.Query(statement, values...).WithContext(ctx).Exec()
	})
}

// query is a SELECT, and how to read one of its rows.
type query[Row any] struct {
	statement string
	values    []any
	scan      func(*gocql.Iter, *Row) bool
}

// pages yields the rows a page at a time, so that a failure repeats one page and not the whole read.
func (q query[Row]) pages(ctx context.Context, c *connection, limits timeouts, size int) iter.Seq2[[]Row, error] {
	return func(yield func([]Row, error) bool) {
		for state, first := []byte(nil), true; first || len(state) > 0; first = false {
			var rows []Row
			err := c.do(ctx, limits, func(ctx context.Context, session *gocql.Session) error {
				page := session.Query(q.statement, q.values...).WithContext(ctx).PageSize(size).PageState(state).Iter()
				rows = make([]Row, page.NumRows())
				for i := range rows {
					q.scan(page, &rows[i])
				}
				next := page.PageState()
				err := page.Close()
				if err == nil {
					state = next
				}
				return err
			})
			if !yield(rows, err) || err != nil {
				return
			}
		}
	}
}

const (
	defaultPageSize = 5000
	// unpaged spares the node a pager, which would read partitions one after another, and could not sort them.
	unpaged = 0
)

// pageSizeFor returns the page size for a read of at most so many small rows.
func pageSizeFor(rows int) int {
	const mostUnpaged = 1 << 18
	if rows > mostUnpaged {
		return defaultPageSize
	}
	return unpaged
}

// few is all for a query that names its rows, or limits them to a page.
func (q query[Row]) few(ctx context.Context, c *connection, limits timeouts) ([]Row, error) {
	return collect(q.pages(ctx, c, limits, unpaged))
}

// all returns every row.
func (q query[Row]) all(ctx context.Context, c *connection, limits timeouts) ([]Row, error) {
	return collect(q.pages(ctx, c, limits, defaultPageSize))
}

func collect[Row any](pages iter.Seq2[[]Row, error]) (all []Row, _ error) {
	for rows, err := range pages {
		if err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
	return all, nil
}

// column is a query for one column.
func column[T any](statement string, values ...any) query[T] {
	return query[T]{statement, values, func(page *gocql.Iter, row *T) bool { return page.Scan(row) }}
}

// inFlight is how many requests one call keeps waiting on the cluster.
const inFlight = 64

// each runs n requests side by side, and returns the first error.
func each(ctx context.Context, n int, request func(ctx context.Context, i int) error) error {
	return parallel.AtOnce(ctx, inFlight, n, request)
}

// blobList is a list<blob> as it goes on the wire, which spares gocql reflecting on each element.
type blobList []byte

func newBlobList(count, size int) blobList {
	return be.AppendUint32(make([]byte, 0, 4+count*(4+size)), uint32(count))
}

func (l blobList) add(blob []byte) blobList {
	return append(be.AppendUint32(l, uint32(len(blob))), blob...)
}

// MarshalCQL implements gocql.Marshaler.
func (l blobList) MarshalCQL(gocql.TypeInfo) ([]byte, error) { return l, nil }

// send writes to one partition, with a timestamp.
func send(ctx context.Context, session *gocql.Session, stamp int64, statements []gocql.BatchEntry) error {
	if len(statements) == 1 {
		return session.Query(statements[0].Stmt, statements[0].Args...).WithContext(ctx).WithTimestamp(stamp).Exec()
	}
	batch := session.NewBatch(gocql.UnloggedBatch).WithContext(ctx).WithTimestamp(stamp)
	batch.Entries = statements
	return session.ExecuteBatch(batch)
}
