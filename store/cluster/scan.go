package cluster

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/gocql/gocql"

	"namesake/store"
)

// Parts is the number of token ranges that a scan reads one after another.
const Parts = 64

// scanner makes reads of whole buckets of a shelf's items or postings.
type scanner[Row any] struct {
	shelf store.Shelf
	// selection is a statement as far as its table, whose clustering column is named by column.
	selection, column string
	scan              func(*gocql.Iter, *Row) bool
	place             func(*Row) []byte
}

// part reads one of Parts token ranges.
func (s scanner[Row]) part(part int) divisible[Row] {
	const width = 1 << 64 / Parts
	first := int64(math.MinInt64) + int64(part)*width // wraps on purpose, past the middle
	return s.tokens(first, first+(width-1))
}

// tokens reads a token range, ends included. Records have few enough buckets to be asked for by name instead.
func (s scanner[Row]) tokens(first, last int64) divisible[Row] {
	rest := func(read *Row) (parts []divisible[Row]) {
		first := first
		if read != nil {
			parts = append(parts, s.restOfBucket(read))
			reached := tokenOf(bucketOf(s.shelf, s.place(read)))
			if reached == last {
				return parts
			}
			first = reached + 1
		}
		switch middle := first + (last-first)/2; {
		case s.shelf == store.Records:
			return append(parts, s.buckets(recordBucketsIn(first, last)))
		case first == last: // one bucket, though it is not known which
			return append(parts, s.slicer("token(bucket) = ?", " ALLOW FILTERING").between(beforeAll, afterAll, noLimit, first))
		default:
			return append(parts, s.tokens(first, middle), s.tokens(middle+1, last))
		}
	}
	whole := query[Row]{s.selection + " WHERE token(bucket) >= ? AND token(bucket) <= ?", []any{first, last}, s.scan}
	return divisible[Row]{query: whole, rest: rest, avoidsSilentNode: s.shelf == store.Records}
}

// buckets reads some buckets, which are given and returned in rising order.
func (s scanner[Row]) buckets(wanted []int64) divisible[Row] {
	rest := func(read *Row) (parts []divisible[Row]) {
		reached := int64(-1)
		if read != nil {
			parts = append(parts, s.restOfBucket(read))
			reached = bucketOf(s.shelf, s.place(read))
		}
		for _, bucket := range wanted {
			if bucket > reached {
				parts = append(parts, s.slicer("bucket = ?", "").between(beforeAll, afterAll, noLimit, bucket))
			}
		}
		return parts
	}
	list := append([]int64{}, wanted...) // nil would be sent as null
	return divisible[Row]{query: query[Row]{s.selection + " WHERE bucket IN ?", []any{list}, s.scan}, rest: rest}
}

func (s scanner[Row]) restOfBucket(read *Row) divisible[Row] {
	place := s.place(read)
	return s.slicer("bucket = ?", "").between(justAfter(place), afterAll, noLimit, bucketOf(s.shelf, place))
}

func (s scanner[Row]) slicer(partition, ending string) *slicer[Row] {
	const form = "%s WHERE %s AND %[3]s >= ? AND %[3]s < ? LIMIT ?%s"
	statement := fmt.Sprintf(form, s.selection, partition, s.column, ending)
	return &slicer[Row]{statement: statement, scan: s.scan, place: s.place}
}

func recordBucketsIn(firstToken, lastToken int64) (found []int64) {
	for bucket := range int64(buckets) {
		if token := tokenOf(bucket); firstToken <= token && token <= lastToken {
			found = append(found, bucket)
		}
	}
	return found
}

// tokenOf is Cassandra's token for a bucket. That is MurmurHash3 but for taking bytes as signed, so that no
// library's will do, and gocql does not export its own.
func tokenOf(bucket int64) int64 {
	key := be.AppendUint64(nil, uint64(bucket))
	var block uint64
	for i, b := range key {
		block ^= uint64(int8(b)) << (8 * i)
	}
	length := uint64(len(key))
	first := (bits.RotateLeft64(block*0x87c37b91114253d5, 31)*0x4cf5ad432745937f ^ length) + length
	mix := func(h uint64) uint64 {
		h = (h ^ h>>33) * 0xff51afd7ed558ccd
		h = (h ^ h>>33) * 0xc4ceb9fe1a85ec53
		return h ^ h>>33
	}
	return int64(mix(first) + mix(first+length))
}
