package register

import (
	"errors"
	"strconv"
	"strings"

	"namesake/matching/record"
	"namesake/store/stored"
)

// ErrUnknown says that nobody has, or had, an ID or a record.
var ErrUnknown = errors.New("there is no such person")

// ID is a person's for as long as the store lasts, and is never given to another. The older of two is the lower.
// Zero is nobody's.
type ID uint32

// String returns the ID as users see it, such as P1042.
func (id ID) String() string {
	if id == 0 {
		return ""
	}
	return "P" + strconv.FormatUint(uint64(id), 10)
}

// MarshalText implements encoding.TextMarshaler.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (id *ID) UnmarshalText(text []byte) error {
	digits, marked := strings.CutPrefix(strings.ToUpper(string(text)), "P")
	number, err := strconv.ParseUint(digits, 10, 32)
	if len(text) > 0 && (!marked || err != nil || number == 0) {
		return errors.New("a person's ID is the letter P and a number, such as P1042")
	}
	*id = ID(number)
	return nil
}

// Person is the records that are one customer's.
type Person struct {
	// ID is zero only on a replica, for someone to whom the cluster has not yet given one.
	ID      ID           `json:"person_id,omitzero"`
	Records []record.Ref `json:"records"`
	// Merged are the earlier IDs that now lead to this person.
	Merged []ID `json:"merged_ids,omitempty"`
}

func (e *Edition) shown(id ID, kept *stored.Person) *Person {
	p := &Person{ID: id, Records: stored.ReadRefs(kept.Records)}
	for _, merged := range kept.Merged {
		if ID(merged) <= e.lastSaved {
			p.Merged = append(p.Merged, ID(merged))
		}
	}
	if id > e.lastSaved {
		p.ID = 0
	}
	return p
}

// isOnFile says whether an ID is the one that stands for some records today.
func isOnFile(kept *stored.Person) bool { return kept.MergedInto == 0 && !kept.Gone }
