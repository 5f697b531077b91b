package cluster

import (
	"encoding/binary"

	"namesake/store"
)

// A partition is a bucket: the first bits of a key or term.
const (
	// Records have few buckets, so that a load can send many rows in one write.
	recordBits = 12
	buckets    = 1 << recordBits
	// Notes are written singly and mostly sought in vain. With a bucket for each term, one request can ask
	// for many, and Cassandra's Bloom filters answer most.
	noteBits = store.TermBits

	termBytes = store.TermBits / 8
)

var be = binary.BigEndian

func itemTable(shelf store.Shelf) string {
	return [...]string{store.Records: "records", store.Notes: "notes"}[shelf]
}

func postingTable(shelf store.Shelf) string {
	return [...]string{store.Records: "postings", store.Notes: "note_postings"}[shelf]
}

func bucketBits(shelf store.Shelf) int {
	return [...]int{store.Records: recordBits, store.Notes: noteBits}[shelf]
}

// bucketOf takes a key or a posting.
func bucketOf(shelf store.Shelf, b []byte) int64 {
	return int64(be.Uint64(b) >> (64 - bucketBits(shelf)))
}

func termBucket(shelf store.Shelf, term store.Term) int64 {
	return int64(term >> (store.TermBits - bucketBits(shelf)))
}
