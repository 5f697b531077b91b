package store

import (
	"hash/crc32"

	"namesake/matching/record"
	"namesake/store/stored"
)

// Held is what a store holds under a record's name.
type Held struct {
	// Record is nil if none is on file.
	Record *record.Record
	// Deleted says that Delete keeps it off file.
	Deleted bool
}

// The checksums that stand for no record.
const (
	AbsentChecksum uint32 = iota
	DeletedChecksum
)

// Checksum tells whether a record still stands as it did. It is the same in every release.
func Checksum(held Held) uint32 {
	switch {
	case held.Deleted:
		return DeletedChecksum
	case held.Record == nil:
		return AbsentChecksum
	}
	return checksumOf(stored.AppendRecord(make([]byte, 0, 320), held.Record))
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksumOf(encoded []byte) uint32 {
	return max(crc32.Checksum(encoded, castagnoli), DeletedChecksum+1)
}
