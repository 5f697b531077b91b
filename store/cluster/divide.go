package cluster

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/gocql/gocql"
)

// divisible is a read of many rows that can go on as several narrower reads.
//
// Cassandra fails a page that passes 100,000 tombstones, however few live rows it has. Expired and deleted rows
// are tombstones for ten days, so any read that is not of named rows may meet that limit.
type divisible[Row any] struct {
	query[Row]
	// rest returns reads, in order, of what comes after the last row read, or of everything if that is nil.
	rest func(last *Row) []divisible[Row]
	// avoidsSilentNode says that rest also gets around a silent node, for which the query would wait.
	avoidsSilentNode bool
}

// pages is query.pages, which divides the read wherever it must.
func (d divisible[Row]) pages(ctx context.Context, c *connection, limits timeouts, size int) iter.Seq2[[]Row, error] {
	return func(yield func([]Row, error) bool) { d.yieldPages(ctx, c, limits, size, yield) }
}

func (d divisible[Row]) yieldPages(
	ctx context.Context, c *connection, limits timeouts, size int, yield func([]Row, error) bool,
) (more bool) {
	var last *Row
	failure := errHeldUp
	if !d.avoidsSilentNode || !c.HasSilentNode() {
		whole := limits
		if d.avoidsSilentNode {
			whole = limits.forRange()
		}
		failure = nil
		for rows, err := range d.query.pages(ctx, c, whole, size) {
			if err != nil {
				failure = err
				break
			}
			if len(rows) > 0 {
				last = new(rows[len(rows)-1]) // a copy, since the caller may change the page
			}
			if !yield(rows, nil) {
				return false
			}
		}
	}
	if failure == nil {
		return true
	}
	var parts []divisible[Row]
	if metTombstoneLimit(failure) || errors.Is(failure, errHeldUp) {
		parts = d.rest(last)
	}
	if len(parts) == 0 {
		yield(nil, failure)
		return false
	}
	for _, part := range parts {
		if !part.yieldPages(ctx, c, limits, size, yield) {
			return false
		}
	}
	return true
}

// all returns every row.
func (d divisible[Row]) all(ctx context.Context, c *connection, limits timeouts) ([]Row, error) {
	return collect(d.pages(ctx, c, limits, defaultPageSize))
}

// slicer makes reads of a range of one partition's rows.
type slicer[Row any] struct {
	// statement takes the partition, then the first clustering value, the one after the last, and a limit.
	statement string
	scan      func(*gocql.Iter, *Row) bool
	// place returns a row's clustering value.
	place    func(*Row) []byte
	backward bool
}

// noLimit is the most that Cassandra takes as a limit.
const noLimit = math.MaxInt32

// beforeAll sorts before, and afterAll after, any clustering value.
var beforeAll, afterAll = []byte{0}, bytes.Repeat([]byte{0xff}, 17)

// justAfter returns the least value that sorts after another.
func justAfter(value []byte) []byte { return slices.Concat(value, beforeAll) }

// between reads the rows from one clustering value up to, but not including, another.
// If it has to be divided, each part has the limit to itself.
func (s *slicer[Row]) between(from, to []byte, limit int, partition ...any) divisible[Row] {
	rest := func(last *Row) []divisible[Row] {
		from, to := from, to
		switch {
		case last != nil && s.backward:
			to = s.place(last)
		case last != nil:
			from = justAfter(s.place(last))
		}
		middle := midway(from, to)
		if middle == nil {
			return nil
		}
		halves := []divisible[Row]{s.between(from, middle, limit, partition...), s.between(middle, to, limit, partition...)}
		if s.backward {
			slices.Reverse(halves)
		}
		return halves
	}
	values := append(slices.Clip(partition), from, to, limit)
	return divisible[Row]{query: query[Row]{s.statement, values, s.scan}, rest: rest}
}

// midway returns a value halfway between two, or nil if they are closer than any two rows.
func midway(from, to []byte) []byte {
	const longest = 1024
	length := max(len(from), len(to)) + 1
	sum := new(big.Int)
	for _, end := range [][]byte{from, to} {
		sum.Add(sum, new(big.Int).SetBytes(slices.Concat(end, make([]byte, length-len(end)))))
	}
	middle := bytes.TrimRight(sum.Rsh(sum, 1).FillBytes(make([]byte, length)), "\x00")
	if length > longest || bytes.Compare(from, middle) >= 0 {
		return nil
	}
	return middle
}

func scanBlob(page *gocql.Iter, blob *[]byte) bool { return page.Scan(blob) }

// blobSlicer is a slicer whose statement selects only the clustering column.
func blobSlicer(statement string) *slicer[[]byte] {
	return &slicer[[]byte]{statement: statement, scan: scanBlob, place: func(blob *[]byte) []byte { return *blob }}
}
