package stored

import (
	"encoding/binary"
	"slices"
)

// Note is a note as it is sealed.
type Note struct {
	Topic string `cbor:"1,keyasint,omitempty"`
	Name  Bytes  `cbor:"2,keyasint,omitempty"`
	Terms []byte `cbor:"3,keyasint,omitempty"`
	Body  []byte `cbor:"4,keyasint,omitempty"`
}

// ChangedValues is an entry of the log of changed values.
type ChangedValues struct {
	Names []string `cbor:"1,keyasint,omitempty"`
}

// Trimmed is how far a log has lost entries.
type Trimmed struct {
	Through []byte `cbor:"1,keyasint,omitempty"`
}

// Clock is a store's own time, in microseconds.
type Clock struct {
	Last   int64        `cbor:"1,keyasint,omitempty"`
	Shifts []ClockShift `cbor:"2,keyasint,omitempty"`
}

// ClockShift says that from one of the store's own times on, the machine told a time that was Lag later.
type ClockShift struct {
	From int64 `cbor:"1,keyasint,omitempty"`
	Lag  int64 `cbor:"2,keyasint,omitempty"`
}

// Outgoing is the notes and new values of one commit, waiting on a replica to be sent.
type Outgoing struct {
	Notes  []SealedNote  `cbor:"1,keyasint,omitempty"`
	Values []SealedValue `cbor:"2,keyasint,omitempty"`
}

// SealedNote is a note as a back end sees it.
type SealedNote struct {
	Key     []byte `cbor:"1,keyasint,omitempty"`
	Sealed  []byte `cbor:"2,keyasint,omitempty"`
	Terms   []byte `cbor:"3,keyasint,omitempty"`
	Expires uint32 `cbor:"4,keyasint,omitempty"`
}

// SealedValue is a new value as a back end sees it, and the entries that are logged if it is taken.
type SealedValue struct {
	Name    string        `cbor:"1,keyasint,omitempty"`
	Version int64         `cbor:"2,keyasint,omitempty"`
	Body    []byte        `cbor:"3,keyasint,omitempty"`
	Entries []SealedEntry `cbor:"4,keyasint,omitempty"`
}

// SealedEntry is an entry that has yet to be logged.
type SealedEntry struct {
	Log  string `cbor:"1,keyasint,omitempty"`
	ID   []byte `cbor:"2,keyasint,omitempty"`
	Body []byte `cbor:"3,keyasint,omitempty"`
}

// Promise holds the entries that a cluster is to log if a value ever has a version.
type Promise struct {
	Period  int64         `cbor:"1,keyasint,omitempty"`
	Name    string        `cbor:"2,keyasint,omitempty"`
	Version int64         `cbor:"3,keyasint,omitempty"`
	Entries []SealedEntry `cbor:"4,keyasint,omitempty"`
}

// ReplicaState is how far a replica has come.
type ReplicaState struct {
	Source string       `cbor:"1,keyasint,omitempty"`
	Synced Time         `cbor:"2,keyasint,omitempty"`
	Copy   *ReplicaCopy `cbor:"3,keyasint,omitempty"`
	// Cursors are under the names of their logs.
	Cursors map[string][]byte `cbor:"4,keyasint,omitempty"`
}

// ReplicaCopy is how far the copying of a whole cluster has come.
type ReplicaCopy struct {
	Parts int  `cbor:"1,keyasint,omitempty"`
	Again bool `cbor:"2,keyasint,omitempty"`
}

// TermBytes is the width of a term.
const TermBytes = 6

// PackTerms returns the stored form of some terms: each in TermBytes, lowest first.
func PackTerms[Term ~uint64](terms []Term) []byte {
	packed := make([]byte, 0, TermBytes*len(terms)+8)
	for _, term := range terms {
		packed = binary.LittleEndian.AppendUint64(packed, uint64(term))[:len(packed)+TermBytes]
	}
	return packed
}

// UnpackTerms undoes PackTerms.
func UnpackTerms[Term ~uint64](packed []byte) (terms []Term) {
	terms = slices.Grow(terms, len(packed)/TermBytes)
	for one := range slices.Chunk(packed, TermBytes) {
		var whole [8]byte
		copy(whole[:], one)
		terms = append(terms, Term(binary.LittleEndian.Uint64(whole[:])))
	}
	return terms
}
