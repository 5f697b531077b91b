// Package byid reads the stored case, dispute, proposal, token or webhook that a user has named by its ID.
package byid

import (
	"context"
	"unicode/utf8"

	"namesake/store"
)

// longestID is more than any ID has, and far less than a value's name may.
const longestID = 100

// Read returns the value with an ID in a space such as "case/". It fails with unknown if there is none, whatever was
// given as the ID.
func Read(ctx context.Context, s *store.Store, space, id string, unknown error) (store.Value, error) {
	if len(id) > longestID || !utf8.ValidString(id) {
		return store.Value{}, unknown
	}
	value, err := s.Value(ctx, space+id)
	if err == nil && value.Version == store.Absent {
		err = unknown
	}
	return value, err
}
